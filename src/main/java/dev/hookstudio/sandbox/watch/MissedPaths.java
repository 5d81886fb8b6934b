package dev.hookstudio.sandbox.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.sandbox.process.ProcessActivity.Access;
import dev.hookstudio.sandbox.process.ProcessActivity.Use;
import dev.hookstudio.system.Disk;
import dev.hookstudio.system.ScratchFolder;
import dev.hookstudio.text.Caches;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the paths that looked different to a handler in the sandbox than they would outside. */
public final class MissedPaths {
    private static final int MAX_SHEBANG = 256;

    private final Layout layout;
    /** Cached, since the runs of a session use mostly the same paths. */
    private final Cache<Access, Optional<Path>> missedByAccess = Caches.bounded(ActivityReader.LIMIT);
    /** Hidden files that a handler overwrote without reading them. They now hold what they would outside. */
    private final Set<Path> rewritten = new HashSet<>();

    private final Set<Path> everMissed = new HashSet<>();

    public MissedPaths(Layout layout) {
        this.layout = layout;
    }

    public synchronized List<Path> of(ProcessActivity activity) {

        Set<Path> missed = new LinkedHashSet<>();
        for (Access access : activity.accesses()) {
            Optional<Path> hidden = missedByAccess.get(access, this::missedPath);
            if (hidden.isEmpty()) {
                continue;
            }
            Path path = hidden.get();
            if (access.succeeded() && access.use() == Use.MAKE_FOLDER) {
                // Creating a folder, as for a log, has the same result whether or not it existed.
                missed.remove(path);
            } else if (access.succeeded() && access.use() == Use.REPLACE) {
                if (!everMissed.contains(path)) {
                    rewritten.add(path);
                }
            } else if (!rewritten.contains(path)) {
                missed.add(path);
                everMissed.add(path);
            }
        }
        return List.copyOf(missed);
    }

    private Optional<Path> missedPath(Access access) {
        return cause(access)
                .map(MissedPaths::normalized)
                .filter(path -> !isIgnored(access, access.path().normalize()) && !isIgnored(access, path));
    }

    private Optional<Path> cause(Access access) {
        Path path = access.path();
        if (path.startsWith("/proc") || path.startsWith("/dev") || path.startsWith("/sys")) {
            return Optional.empty();
        }
        if (access.use() == Use.LIST) {
            return Optional.of(path).filter(folder -> lacksEntries(access));
        }
        if (hides(path)) {
            boolean sameOutside = access.succeeded()
                    ? access.use() == Use.CHANGE || (access.use() == Use.TEST && Files.isDirectory(path))
                    : access.error().equals("EEXIST") && access.use() == Use.MAKE_FOLDER;
            return sameOutside ? Optional.empty() : Optional.of(path);
        }
        Optional<Path> parent = Optional.ofNullable(path.getParent());
        return switch (access.error()) {
            case "EROFS" ->
                Optional.of(path).filter(file -> Files.isWritable(Files.exists(file) ? file : parent.orElse(file)));
            // Root reads other people's files outside, but has no such power inside.
            case "EACCES" ->
                Optional.of(path)
                        .filter(file -> (access.use() == Use.READ || access.use() == Use.UPDATE)
                                && Files.isReadable(file)
                                && layout.mirrorOf(file).isEmpty());
            case "ENOENT" ->
                access.use() == Use.START
                        ? interpreter(path).filter(this::hides)
                        : parent.filter(folder -> access.use().mayWrite() && hides(folder));
            default -> Optional.empty();
        };
    }

    private boolean lacksEntries(Access listing) {
        Path folder = listing.path();
        boolean above = layout.places().project().startsWith(folder)
                || layout.places().home().startsWith(folder);
        return (hides(folder) || layout.hidesEntriesOf(folder))
                && Disk.children(folder).stream()
                        .filter(child -> !above || IgnoredStartupPaths.mayBeSought(listing.programs(), child))
                        .anyMatch(child ->
                                !ScratchFolder.isScratchFolder(child) && hides(child) && !isIgnored(listing, child));
    }

    /** A file that another version of the project lacks does not count as hidden. */
    private boolean hides(Path path) {
        return layout.hides(path)
                && (layout.overlay().projectFolder() == null
                        || !Disk.realPath(path)
                                .startsWith(Disk.realPath(layout.places().project())));
    }

    private boolean isIgnored(Access access, Path path) {
        return IgnoredStartupPaths.include(
                access.programs(), path, layout.places().home());
    }

    /** The kernel looks for a script's interpreter itself, so no call names it. */
    private Optional<Path> interpreter(Path script) {
        Path file = layout.overlay().onDisk(layout.places().project(), script);
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(MAX_SHEBANG), UTF_8);
            return start.startsWith("#!")
                    ? Optional.of(Path.of(start.substring(2).strip().split("[ \t\n]", 2)[0]))
                            .filter(Path::isAbsolute)
                    : Optional.empty();
        } catch (IOException | InvalidPathException unreadable) {
            return Optional.empty();
        }
    }

    private static Path normalized(Path path) {
        return !Files.exists(path) || Disk.realPath(path.normalize()).equals(Disk.realPath(path))
                ? path.normalize()
                : Disk.realPath(path);
    }
}
