package dev.hookstudio.model;

import dev.hookstudio.text.Words;
import java.util.Optional;

/** The final result of a tool call. */
public enum Fate {
    RUNS,
    ASKS,
    DENIED,
    UNKNOWN;

    public static Optional<Fate> named(String id) {
        return Words.constant(values(), id);
    }
}
