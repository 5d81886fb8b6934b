package dev.hookstudio.config;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.text.Diffs;
import java.nio.file.Path;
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
}
