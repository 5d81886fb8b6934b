package dev.hookstudio.replay;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.config.Configuration;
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

/** One version's files as its handlers find them. Only what is asked for is looked at. Any thread may ask. */
final class FileState {
    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    /** What tells a process about itself and the machine, and holds no file of anybody's. */
    private static final Pattern SYSTEM = Pattern.compile(
            "/dev(/(null|zero|tty|u?random|std(in|out|err)|fd(/\\d+)?))?|/sys(/.*)?|/proc(/(?!.*/(cwd|root|fd/\\d+)/).*)?");

    /** One thing that a footprint says was asked of the files. */
    record Question(String path, boolean lists) {}

    private final Overlay overlay;
    private final Path project;

    // An overlay names its files as the user does, perhaps through links. These go by real paths.
    private final Map<Path, Overlay.Content> drafts = new HashMap<>();
    private final Map<Path, Path> restored = new HashMap<>();
    private final Set<Path> deleted = new HashSet<>();
    private final Map<Path, Set<Path>> laidIn = new HashMap<>();

    private final Cache<Question, List<Sight>> answers = Caches.bounded(20_000);

    FileState(Configuration config) {
        this.overlay = config.view().overlay();
        this.project = real(config.places().project());
        overlay.written().forEach((file, draft) -> {
            drafts.put(inRealFolder(file), draft);
            drafts.put(real(file), draft);
        });
        overlay.deleted().forEach(file -> deleted.add(inRealFolder(file)));
        Overlay.Restored kept = overlay.restored();
        if (kept != null) {
            Path root = real(kept.root());
            kept.files().forEach(file -> restored.put(root.resolve(kept.root().relativize(file)), kept.keep(file)));
        }
        Stream.concat(drafts.keySet().stream(), restored.keySet().stream()).forEach(file -> {
            for (Path at = file; at.getParent() != null; at = at.getParent()) {
                laidIn.computeIfAbsent(at.getParent(), folder -> new HashSet<>())
                        .add(at);
            }
        });
    }

    /** All that the system passes on its way to a path: each folder and link, and last what it finds there. */
    List<Sight> answer(Question question) {
        return answers.get(question, this::walk);
    }

    /** Whether the answer has held since a moment. That something is absent shows in the time of its folder. */
    boolean hasHeld(Question question, Instant since) {
        List<Sight> way = answer(question);
        for (int i = 0; i < way.size(); i++) {
            Sight sight = way.get(i);
            Path witness = sight.mode() == 0 ? sight.path().getParent() : sight.path();
            boolean passedThrough = sight.type() == Sight.FOLDER && !(question.lists() && i == way.size() - 1);
            if (!passedThrough && witness != null && changedSince(holder(witness), since)) {
                return false;
            }
        }
        return true;
    }

    private List<Sight> walk(Question question) {
        Path path = Path.of(question.path());
        if (!path.isAbsolute() || Stream.of("/dev", "/proc", "/sys").anyMatch(path::startsWith)) {
            boolean listsProcesses = question.lists() && question.path().equals("/proc");
            return SYSTEM.matcher(question.path()).matches() && !listsProcesses
                    ? List.of()
                    : List.of(Sight.unknown(path));
        }
        List<Sight> way = new ArrayList<>();
        Deque<Path> names = new ArrayDeque<>();
        path.forEach(names::add);
        Path at = requireNonNull(path.getRoot());
        for (int links = 0; !names.isEmpty(); ) {
            Sight next = sight(at.resolve(names.remove()).normalize());
            way.add(next);
            if (next.content() instanceof Path target && ++links <= MAX_LINKS) {
                if (leavesOtherFolder(next.path(), target)) {
                    way.add(Sight.unknown(next.path()));
                }
                at = requireNonNullElse(target.getRoot(), at);
                for (int index = target.getNameCount() - 1; index >= 0; index--) {
                    names.push(target.getName(index));
                }
            } else if (next.type() == Sight.FOLDER) {
                at = next.path();
            } else {
                return List.copyOf(way);
            }
        }
        if (question.lists()) {
            way.add(listing(at));
        }
        return List.copyOf(way);
    }

    /** Such a link leads to what lies beside the other folder, or beside the project. */
    private boolean leavesOtherFolder(Path link, Path target) {
        return overlay.projectFolder() != null
                && link.startsWith(project)
                && !target.isAbsolute()
                && !link.resolveSibling(target).normalize().startsWith(project);
    }

    private Sight sight(Path path) {
        boolean gone = !restored.containsKey(path)
                && Stream.iterate(path, Objects::nonNull, Path::getParent).anyMatch(deleted::contains);
        Sight stored = gone ? Sight.absent(path) : Sight.of(path, holder(path));
        Overlay.Content draft = drafts.get(path);
        if (draft != null) {
            return new Sight(path, Sight.FILE, List.of(draft, stored));
        }
        return laidIn.containsKey(path) && stored.type() != Sight.FOLDER ? new Sight(path, Sight.FOLDER, "") : stored;
    }

    /** A listing tells each entry's name and type. */
    private Sight listing(Path folder) {
        Set<Path> entries = new HashSet<>(laidIn.getOrDefault(folder, Set.of()));
        if (Files.isDirectory(holder(folder), NOFOLLOW_LINKS)) {
            try (Stream<Path> inside = Files.list(holder(folder))) {
                inside.forEach(entry -> entries.add(folder.resolve(entry.getFileName())));
            } catch (IOException | UncheckedIOException unreadable) {
                return Sight.unknown(folder);
            }
        }
        return new Sight(
                folder,
                Sight.FOLDER,
                entries.stream()
                        .map(this::sight)
                        .filter(entry -> entry.mode() != 0)
                        .collect(Collectors.toMap(Sight::path, Sight::type)));
    }

    private Path holder(Path path) {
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
