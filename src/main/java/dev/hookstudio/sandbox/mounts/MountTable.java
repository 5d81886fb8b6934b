package dev.hookstudio.sandbox.mounts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The sandbox's mounts, which decide what a handler finds at each path. The innermost mount wins. */
final class MountTable {
    private static final int MAX_LINKS = 40;

    /** What stands at a mount point. */
    enum Cover {
        /** A folder that starts with nothing in it. */
        EMPTY,
        /** A credential's place, or what a copy has left out. */
        MASKED,
        READ_ONLY,
        MIRRORED,
        /** A package manager's folder, copy-on-write. */
        PACKAGE_OVERLAY
    }

    private record MountPoint(Path at, Cover cover, Path source) {}

    private final Map<Path, MountPoint> points = new LinkedHashMap<>();
    private final Map<Path, Path> links = new LinkedHashMap<>();
    /** The drafts, and the folders that are made to hold them. They replace any link of the same name. */
    private final Set<Path> drafted = new HashSet<>();
    /** The folders that are made to hold a mount or a link. */
    private final Set<Path> parentFolders = new HashSet<>();

    MountTable(Set<Path> drafts) {
        drafts.forEach(draft -> upFrom(draft).forEach(drafted::add));
    }

    void mount(Path at, Cover cover, Path source) {
        points.put(at, new MountPoint(at, cover, source));
        upFrom(at).forEach(parentFolders::add);
    }

    /** Notes a folder that is made, with nothing in it, inside an empty one. */
    void addFolder(Path at) {
        upFrom(at).forEach(parentFolders::add);
    }

    /** The mount points of one kind, each with what is mounted there. */
    Map<Path, Path> mounted(Cover cover) {
        Map<Path, Path> found = new LinkedHashMap<>();
        points.values().stream()
                .filter(point -> point.cover() == cover)
                .forEach(point -> found.put(point.at(), point.source()));
        return found;
    }

    /** The links that are made again in empty folders, each with its text. */
    Map<Path, Path> links() {
        return links;
    }

    /** The kind of mount that holds a link-free path, or nothing if none does. */
    Optional<Cover> coverOf(Path seen) {
        return innermost(seen).map(MountPoint::cover);
    }

    boolean withholds(Path seen) {
        return coverOf(seen)
                .filter(cover -> cover == Cover.EMPTY || cover == Cover.MASKED)
                .isPresent();
    }

    /** Whether a handler that follows this path arrives at something. */
    boolean reaches(Path path) {
        return follow(path, false).filter(this::exists).isPresent();
    }

    /** Recreates the hidden links on the way to a path, and returns where they lead. */
    Optional<Path> resolveWithLinks(Path path) {
        return follow(path, true);
    }

    /** Recreates one hidden link, whether or not its target is shown. */
    void link(Path at) {
        target(at).ifPresent(target -> {
            links.put(at, target);
            upFrom(at).forEach(parentFolders::add);
        });
    }

    private Optional<Path> follow(Path path, boolean recreateLinks) {
        Deque<Path> names = new ArrayDeque<>();
        path.forEach(names::add);
        Path seen = requireNonNull(path.toAbsolutePath().getRoot());
        int followed = 0;
        while (!names.isEmpty()) {
            Path next = seen.resolve(names.removeFirst()).normalize();
            if (recreateLinks && withholds(next) && !parentFolders.contains(next) && !drafted.contains(next)) {
                link(next);
            }
            Optional<Path> target = linkAt(next);
            if (target.isEmpty()) {
                if (!recreateLinks && !names.isEmpty() && !parentFolders.contains(next) && !exists(next)) {
                    return Optional.empty();
                }
                seen = next;
            } else if (++followed > MAX_LINKS) {
                return Optional.empty();
            } else {
                for (int i = target.get().getNameCount() - 1; i >= 0; i--) {
                    names.addFirst(target.get().getName(i));
                }
                seen = requireNonNullElse(target.get().getRoot(), seen);
            }
        }
        return Optional.of(seen);
    }

    private Optional<Path> linkAt(Path seen) {
        return links.containsKey(seen)
                ? Optional.of(links.get(seen))
                : onDisk(seen).flatMap(MountTable::target);
    }

    private boolean exists(Path seen) {
        boolean masked = points.containsKey(seen) && points.get(seen).cover() == Cover.MASKED;
        return !masked
                && (parentFolders.contains(seen)
                        || drafted.contains(seen)
                        || onDisk(seen).filter(Files::exists).isPresent());
    }

    /** The file of this machine that shows through at a path. */
    private Optional<Path> onDisk(Path seen) {
        Optional<MountPoint> point = innermost(seen);
        if (point.isEmpty()) {
            return Optional.of(seen);
        }
        Path at = point.get().at();
        Path source = point.get().source();
        boolean replaced = point.get().cover() == Cover.MIRRORED
                && upFrom(seen)
                        .takeWhile(step -> !step.equals(at))
                        .anyMatch(step ->
                                drafted.contains(step) && Files.isSymbolicLink(source.resolve(at.relativize(step))));
        return withholds(seen) || replaced ? Optional.empty() : Optional.of(source.resolve(at.relativize(seen)));
    }

    private Optional<MountPoint> innermost(Path seen) {
        return upFrom(seen).map(points::get).filter(Objects::nonNull).findFirst();
    }

    private static Stream<Path> upFrom(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent);
    }

    private static Optional<Path> target(Path file) {
        try {
            return Files.isSymbolicLink(file) ? Optional.of(Files.readSymbolicLink(file)) : Optional.empty();
        } catch (IOException gone) {
            return Optional.empty();
        }
    }
}
