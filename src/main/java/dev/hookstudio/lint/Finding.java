package dev.hookstudio.lint;

import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One fault at one place.
 *
 * @param message the consequence, then the cause and the remedy
 * @param handler null if the fault belongs to no single handler
 */
public record Finding(
        Check check,
        Severity severity,
        Path file,
        Span span,
        int line,
        int column,
        String message,
        @Nullable Handler handler,
        @Nullable Fix fix) {
    /** The id of its check. */
    public String id() {
        return check.id();
    }
}
