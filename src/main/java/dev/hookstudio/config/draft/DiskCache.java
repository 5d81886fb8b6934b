package dev.hookstudio.config.draft;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.config.FileView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files as they were last read, so that an edit starts from what the user saw and needs no disk access. */
final class DiskCache {
    private final FileView disk;
    private final Map<Path, DiskFile> seen = new HashMap<>();

    DiskCache(FileView disk) {
        this.disk = disk;
    }

    DiskCache copy() {
        var copy = new DiskCache(disk);
        copy.seen.putAll(seen);
        return copy;
    }

    boolean has(Path file) {
        return seen.containsKey(file);
    }

    /** Reads the file if it has not been read yet. */
    DiskFile get(Path file) {
        return seen.computeIfAbsent(file, key -> DiskFile.read(disk, file));
    }

    void addMissing(DiskCache other) {
        other.seen.forEach(seen::putIfAbsent);
    }

    /** Returns whether anything changed. */
    boolean updateFrom(DiskCache newer) {
        boolean differs = !seen.entrySet().containsAll(newer.seen.entrySet());
        seen.putAll(newer.seen);
        return differs;
    }

    void saved(Draft saved) {
        seen.put(saved.file(), new DiskFile(saved.content().orElse(null), saved.executable() && !saved.deleted(), ""));
    }

    /** Rereads every known file, and merges what others changed into the given drafts. */
    OutsideChanges reread(Map<Path, Draft> drafts, OutsideChanges.@Nullable Hold hold) {
        var changes = new OutsideChanges(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Path file : Stream.concat(drafts.keySet().stream(), seen.keySet().stream())
                .distinct()
                .toList()) {
            DiskFile now = DiskFile.read(disk, file);
            Draft draft = drafts.get(file);
            Optional<Draft> merged = Optional.ofNullable(draft)
                    .filter(any -> now.refusal().isEmpty())
                    .flatMap(mine -> mine.mergedWith(now.text()));
            String shown =
                    draft != null ? draft.text() : requireNonNullElse(get(file).text(), "");
            String incoming =
                    draft != null ? merged.map(Draft::text).orElse(shown) : requireNonNullElse(now.text(), "");
            if (hold != null
                    && hold.file().equals(file)
                    && !incoming.equals(shown)
                    && hold.isDisturbedBy().test(incoming)) {
                changes.held().add(draft != null ? draft : new Draft(file, shown, shown, now.executable()));
                continue;
            }
            seen.put(file, now);
            if (merged.isPresent()) {
                drafts.put(file, merged.get());
            } else if (draft != null) {
                changes.conflicts().add(draft);
            }
            if (draft != null && !incoming.equals(shown)) {
                changes.merged().add(file);
            }
        }
        return changes;
    }
}
