package dev.hookstudio.config;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Maps paths to the files of a git ref or another folder. Links are followed here, so that they stay in that version. */
record OverlaidDisk(Path project, Overlay overlay) {
    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    /** Where this version's file is on disk. The result does not exist if the version has no such file. */
    Path locate(Path path) {
        if (overlay.restored() != null) {
            return backingPath(followLinks(path));
        }
        Path plain = overlay.onDisk(project, path);
        if (plain.equals(path)) {
            return path;
        }
        // Return a broken link itself, so that it can be reported.
        Path followed = backingPath(followLinks(path));
        return Files.exists(followed) ? followed : plain;
    }

    /** A folder's entries in this version, under their original paths. */
    Set<Path> children(Path folder) throws IOException {
        Set<Path> children = new TreeSet<>();
        addChildren(folder, locate(folder), children);
        Overlay.ExportedFiles restored = overlay.restored();
        if (restored != null) {
            Path real = followLinks(folder);
            if (isKeptFolder(restored, real)) {
                addChildren(folder, restored.copyOf(real), children);
            }
            children.removeIf(child -> !Files.exists(backingPath(real.resolve(child.getFileName())), NOFOLLOW_LINKS));
        }
        return children;
    }

    private static void addChildren(Path folder, Path holder, Set<Path> children) throws IOException {
        try (Stream<Path> inside = Files.list(holder)) {
            inside.forEach(child -> children.add(folder.resolve(child.getFileName())));
        }
    }

    /** Where this version keeps a path whose links are already resolved. */
    private Path backingPath(Path path) {
        Overlay.ExportedFiles restored = overlay.restored();
        if (restored == null || !path.startsWith(restored.root())) {
            return overlay.onDisk(project, path);
        }
        boolean onlyKept = overlay.deletes(path)
                || (isKeptFolder(restored, path) && !Files.isDirectory(path, NOFOLLOW_LINKS))
                || Stream.iterate(path, Objects::nonNull, Path::getParent).anyMatch(overlay::restores);
        return onlyKept ? restored.copyOf(path) : path;
    }

    private static boolean isKeptFolder(Overlay.ExportedFiles restored, Path path) {
        return path.startsWith(restored.root()) && Files.isDirectory(restored.copyOf(path), NOFOLLOW_LINKS);
    }

    private Path followLinks(Path path) {
        Path root = overlay.restored() == null ? project : overlay.restored().root();
        Path at = requireNonNull(path.toAbsolutePath().getRoot());
        Deque<Path> names = new ArrayDeque<>();
        path.toAbsolutePath().forEach(names::add);
        int links = 0;
        while (!names.isEmpty()) {
            Path next = at.resolve(names.remove()).normalize();
            Path link = backingPath(next);
            if (root.startsWith(next) || !Files.isSymbolicLink(link) || ++links > MAX_LINKS) {
                at = next;
                continue;
            }
            Path target = target(link);
            // A link that leaves the other folder is relative to that folder, not to the project.
            if (overlay.restored() == null && !at.resolve(target).normalize().startsWith(project)) {
                target = link.resolveSibling(target);
            }
            at = requireNonNullElse(target.getRoot(), at);
            for (int index = target.getNameCount() - 1; index >= 0; index--) {
                names.push(target.getName(index));
            }
        }
        return at;
    }

    private static Path target(Path link) {
        try {
            return Files.readSymbolicLink(link);
        } catch (IOException e) {
            throw InputException.of(link, e);
        }
    }
}
