package dev.hookstudio.config.draft;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.Diffs;
import dev.hookstudio.text.Merge;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An unsaved change to one file.
 *
 * @param base what the file held when the draft began; null if there was no file
 * @param deleted whether saving removes the file
 */
public record Draft(Path file, @Nullable String base, String text, boolean executable, boolean deleted) {
    public Draft(Path file, @Nullable String base, String text, boolean executable) {
        this(file, base, text, executable, false);
    }

    static Draft unchanged(Path file, @Nullable String base, boolean executable) {
        return new Draft(file, base, requireNonNullElse(base, ""), executable, base == null);
    }

    public String diff() {
        return Diffs.unified(requireNonNullElse(base, ""), text);
    }

    /** Whether someone else has changed the file since the draft began. */
    public boolean conflictsWith(FileView disk) {
        return !Objects.equals(disk.read(file).orElse(null), base);
    }

    public static Overlay overlay(List<Draft> drafts) {
        Map<Path, Overlay.Content> written = new HashMap<>();
        Set<Path> deleted = new HashSet<>();
        for (Draft draft : drafts) {
            if (draft.deleted) {
                deleted.add(draft.file);
            } else {
                written.put(draft.file, Overlay.Content.of(draft.text, draft.executable));
            }
        }
        return new Overlay(null, written, deleted);
    }

    /** What the file holds once this is saved. */
    Optional<String> content() {
        return deleted ? Optional.empty() : Optional.of(text);
    }

    Draft withBase(@Nullable String otherBase) {
        return new Draft(file, otherBase, text, executable, deleted);
    }

    /** Merges a change on disk into this draft. Empty if the two conflict. */
    Optional<Draft> mergedWith(@Nullable String theirs) {
        if (Objects.equals(theirs, base) || Optional.ofNullable(theirs).equals(content())) {
            return Optional.of(withBase(theirs));
        }
        if (theirs == null || deleted) {
            return Optional.empty();
        }
        return Merge.of(file, requireNonNullElse(base, ""), text, theirs)
                .map(merged -> new Draft(file, theirs, merged, executable));
    }
}
