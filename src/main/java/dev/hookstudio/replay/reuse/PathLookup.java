package dev.hookstudio.replay.reuse;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.Caches;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks up paths as one version's handlers see them, through its overlay. Lazy and thread-safe. */
final class PathLookup {
    /** Linux's own limit. */
    private static final int MAX_LINKS = 40;

    /** Paths that only describe the process or the machine, and cannot lead to a user's file. */
    private static final Pattern SYSTEM = Pattern.compile(
            "/dev(/(null|zero|tty|u?random|std(in|out|err)|fd(/\\d+)?))?|/sys(/.*)?|/proc(/(?!.*/(cwd|root|fd/\\d+)/).*)?");

    /** A path that a run accessed, and whether it listed that folder. */
    record PathQuery(String path, boolean listed) {}

    private final Overlay overlay;
    private final Path project;

    // Keyed by real path, because an overlay may name its files through links.
    private final Map<Path, Overlay.Content> drafts = new HashMap<>();
    private final Map<Path, Path> restored = new HashMap<>();
    private final Set<Path> deleted = new HashSet<>();
    private final Map<Path, Set<Path>> overlayChildren = new HashMap<>();

    private final Cache<PathQuery, List<PathState>> resolved = Caches.bounded(20_000);

    PathLookup(Configuration config) {
        this.overlay = config.view().overlay();
        this.project = real(config.places().project());
        overlay.written().forEach((file, draft) -> {
            drafts.put(inRealFolder(file), draft);
            drafts.put(real(file), draft);
        });
        overlay.deleted().forEach(file -> deleted.add(inRealFolder(file)));
        Overlay.ExportedFiles kept = overlay.restored();
        if (kept != null) {
            Path root = real(kept.root());
            kept.files().forEach(file -> restored.put(root.resolve(kept.root().relativize(file)), kept.copyOf(file)));
        }
        Stream.concat(drafts.keySet().stream(), restored.keySet().stream()).forEach(file -> {
            for (Path at = file; at.getParent() != null; at = at.getParent()) {
                overlayChildren
                        .computeIfAbsent(at.getParent(), folder -> new HashSet<>())
                        .add(at);
            }
        });
    }

    /** The state of each folder and link on the way to a path, then of the path itself. */
    List<PathState> resolve(PathQuery query) {
        return resolved.get(query, this::walk);
    }

    /** Whether the path is unchanged since that time. For a missing file, its folder's change time is used. */
    boolean isUnchangedSince(PathQuery query, Instant since) {
        List<PathState> states = resolve(query);
        for (int i = 0; i < states.size(); i++) {
            PathState state = states.get(i);
            Path timestamped = state.mode() == 0 ? state.path().getParent() : state.path();
            boolean passedThrough = state.type() == PathState.FOLDER && !(query.listed() && i == states.size() - 1);
            if (!passedThrough && timestamped != null && changedSince(onDisk(timestamped), since)) {
                return false;
            }
        }
        return true;
    }

    private List<PathState> walk(PathQuery query) {
        Path path = Path.of(query.path());
        if (!path.isAbsolute() || Stream.of("/dev", "/proc", "/sys").anyMatch(path::startsWith)) {
            boolean listsProcesses = query.listed() && query.path().equals("/proc");
            return SYSTEM.matcher(query.path()).matches() && !listsProcesses
                    ? List.of()
                    : List.of(PathState.unknown(path));
        }
        List<PathState> states = new ArrayList<>();
        Deque<Path> names = new ArrayDeque<>();
        path.forEach(names::add);
        Path at = requireNonNull(path.getRoot());
        for (int links = 0; !names.isEmpty(); ) {
            PathState next = stateOf(at.resolve(names.remove()).normalize());
            states.add(next);
            if (next.content() instanceof Path target && ++links <= MAX_LINKS) {
                if (leavesOtherFolder(next.path(), target)) {
                    states.add(PathState.unknown(next.path()));
                }
                at = requireNonNullElse(target.getRoot(), at);
                for (int index = target.getNameCount() - 1; index >= 0; index--) {
                    names.push(target.getName(index));
                }
            } else if (next.type() == PathState.FOLDER) {
                at = next.path();
            } else {
                return List.copyOf(states);
            }
        }
        if (query.listed()) {
            states.add(listing(at));
        }
        return List.copyOf(states);
    }

    /** A relative link out of the project resolves differently when another folder stands in for the project. */
    private boolean leavesOtherFolder(Path link, Path target) {
        return overlay.projectFolder() != null
                && link.startsWith(project)
                && !target.isAbsolute()
                && !link.resolveSibling(target).normalize().startsWith(project);
    }

    private PathState stateOf(Path path) {
        boolean isDeleted = !restored.containsKey(path)
                && Stream.iterate(path, Objects::nonNull, Path::getParent).anyMatch(deleted::contains);
        PathState stored = isDeleted ? PathState.absent(path) : PathState.of(path, onDisk(path));
        Overlay.Content draft = drafts.get(path);
        if (draft != null) {
            return new PathState(path, PathState.FILE, List.of(draft, stored));
        }
        return overlayChildren.containsKey(path) && stored.type() != PathState.FOLDER
                ? new PathState(path, PathState.FOLDER, "")
                : stored;
    }

    /** Listing a folder reveals only the names and types of its entries. */
    private PathState listing(Path folder) {
        Set<Path> entries = new HashSet<>(overlayChildren.getOrDefault(folder, Set.of()));
        if (Files.isDirectory(onDisk(folder), NOFOLLOW_LINKS)) {
            try (Stream<Path> inside = Files.list(onDisk(folder))) {
                inside.forEach(entry -> entries.add(folder.resolve(entry.getFileName())));
            } catch (IOException | UncheckedIOException unreadable) {
                return PathState.unknown(folder);
            }
        }
        return new PathState(
                folder,
                PathState.FOLDER,
                entries.stream()
                        .map(this::stateOf)
                        .filter(entry -> entry.mode() != 0)
                        .collect(Collectors.toMap(PathState::path, PathState::type)));
    }

    private Path onDisk(Path path) {
        Path other = overlay.projectFolder();
        return restored.getOrDefault(
                path, other != null && path.startsWith(project) ? other.resolve(project.relativize(path)) : path);
    }

    private static boolean changedSince(Path file, Instant since) {
        try {
            return !((FileTime) Files.getAttribute(file, "unix:ctime", NOFOLLOW_LINKS))
                    .toInstant()
                    .isBefore(since);
        } catch (IOException onlyInTheOverlay) {
            return false;
        }
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            return inRealFolder(path);
        }
    }

    private static Path inRealFolder(Path path) {
        return path.getParent() == null ? path : real(path.getParent()).resolve(path.getFileName());
    }
}
