package dev.hookstudio.config;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.Diffs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Unsaved text.
 *
 * @param base what the file held when the draft began; null if there was no file
 */
public record Draft(Path file, @Nullable String base, String text, boolean executable) {
    public String diff() {
        return Diffs.unified(requireNonNullElse(base, ""), text);
    }

    /** Whether someone else has changed the file since the draft began. */
    public boolean conflictsWith(FileView disk) {
        return !Objects.equals(disk.read(file).orElse(null), base);
    }

    public static Overlay overlay(List<Draft> drafts) {
        Map<Path, Overlay.Content> written = new HashMap<>();
        drafts.forEach(draft -> written.put(draft.file(), Overlay.Content.of(draft.text(), draft.executable())));
        return Overlay.NONE.with(written);
    }
}
