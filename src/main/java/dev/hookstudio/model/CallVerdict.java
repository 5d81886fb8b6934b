package dev.hookstudio.model;

import dev.hookstudio.text.Words;
import java.util.Optional;

/** The final result of a tool call. */
public enum CallVerdict {
    RUNS,
    ASKS,
    DENIED,
    UNKNOWN;

    public static Optional<CallVerdict> named(String id) {
        return Words.constant(values(), id);
    }
}
