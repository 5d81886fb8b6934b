package dev.hookstudio.model;

import dev.hookstudio.text.Words;
import java.util.Optional;

/** What becomes of a tool call. */
public enum Fate {
    RUNS,
    ASKS,
    DENIED,
    UNKNOWN;

    public static Optional<Fate> named(String id) {
        return Words.constant(values(), id);
    }
}
