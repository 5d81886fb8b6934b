package dev.hookstudio.lint;

import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One fault at one place.
 *
 * @param message the consequence, then the cause and the remedy
 * @param handler null if the fault is not one handler's
 */
public record Finding(
        Rule rule,
        Severity severity,
        Path file,
        Span span,
        int line,
        int column,
        String message,
        @Nullable Handler handler,
        @Nullable Fix fix) {}
