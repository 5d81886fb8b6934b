package dev.hookstudio.sandbox.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.dispatch.Execution.FileChange;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.mounts.HomeFolderKind;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.mounts.Mirror;
import dev.hookstudio.system.Fingerprint;
import dev.hookstudio.text.Diffs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what handlers have done to a layout's files, by looking at its scratch folders. */
public final class ChangeWatcher {
    private static final int MAX_CHANGES = 1_000;
    private static final int MAX_DIFF_BYTES = 256 << 10;

    /** An overlay marks a deleted file with a device. */
    private record ScratchFile(Mirror mirror, Fingerprint fingerprint, boolean whiteout) {}

    private final Layout layout;
    private final boolean diffs;
    /** Not reported: tools rebuild a hidden or missing cache in the empty home. */
    private final Set<Path> caches;

    private final Map<Path, ScratchFile> known;

    public ChangeWatcher(Layout layout, boolean diffs) {
        this.layout = layout;
        this.diffs = diffs;
        this.caches = Set.copyOf(HomeFolderKind.CACHE.in(layout.places().home()));
        this.known = scan();
    }

    /** Reports each change once. Those that are not wanted are kept for a later call. */
    public synchronized List<FileChange> changes(Predicate<Path> wanted) {
        Map<Path, ScratchFile> now = scan();
        List<Path> changed = Stream.concat(known.keySet().stream(), now.keySet().stream())
                .filter(file -> !Objects.equals(known.get(file), now.get(file)))
                .distinct()
                .filter(wanted)
                .sorted()
                .toList();
        List<FileChange> changes = changed.stream()
                .limit(MAX_CHANGES)
                .flatMap(file -> describe(file, known.get(file), now.get(file)).stream())
                .toList();
        changed.forEach(file -> known.compute(file, (same, earlier) -> now.get(file)));
        return changes;
    }

    private Optional<FileChange> describe(Path file, @Nullable ScratchFile earlier, @Nullable ScratchFile current) {
        Mirror mirror = requireNonNull(current != null ? current : earlier).mirror();
        Path original = mirror.lower() == null
                ? null
                : mirror.lower().resolve(mirror.at().relativize(file));
        boolean existed = earlier != null || (original != null && Files.exists(original, NOFOLLOW_LINKS));
        String shown = layout.places().show(file);
        if (current == null || current.whiteout()) {
            return Optional.of(new FileChange(shown, "deleted", ""));
        }
        String kind = existed ? "changed" : "created";
        if (!diffs) {
            return Optional.of(new FileChange(shown, kind, ""));
        }
        Overlay.Content draft = layout.overlay().written().get(file);
        Optional<String> old = draft != null
                ? Optional.of(new String(draft.bytes(), UTF_8))
                : original != null && existed ? text(original) : Optional.of("");
        Optional<String> now = text(mirror.inUpper(file));
        // Touching a file copies it up, although nothing in it has changed.
        if (existed && now.isPresent() && now.equals(old)) {
            return Optional.empty();
        }
        return Optional.of(new FileChange(
                shown,
                kind,
                old.isPresent() && now.isPresent()
                        ? Diffs.unified(old.get(), now.get())
                        : "Binary, large or not a plain file."));
    }

    /** A handler can leave a link to any file of the user's, so none is followed. */
    public static Optional<String> text(Path file) {
        try {
            boolean plain = Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.size(file) <= MAX_DIFF_BYTES;
            return plain
                    ? Optional.of(Files.readString(file)).filter(text -> text.indexOf('\0') < 0)
                    : Optional.empty();
        } catch (IOException notText) {
            return Optional.empty();
        }
    }

    private Map<Path, ScratchFile> scan() {
        Map<Path, ScratchFile> found = new HashMap<>();
        for (Mirror mirror : layout.watched()) {
            try {
                Files.walkFileTree(mirror.upper(), new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                        return caches.contains(mirror.fromUpper(folder))
                                ? FileVisitResult.SKIP_SUBTREE
                                : FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                        found.put(
                                mirror.fromUpper(file),
                                new ScratchFile(mirror, Fingerprint.of(attributes), attributes.isOther()));
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException goneOrClosed) {
                        return FileVisitResult.CONTINUE;
                    }
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return found;
    }
}
