package dev.hookstudio.model;

import dev.hookstudio.text.Words;
import java.util.Optional;

/** What happens to the action, weakest first: of several, the strongest counts. */
public enum Decision {
    NONE("No objection"),
    ALLOW("Allowed"),
    ASK("Asks the user"),
    DEFER("Deferred"),
    BLOCK("Blocked");

    private final String title;

    Decision(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public static Optional<Decision> named(String id) {
        return Words.constant(values(), id.equals("deny") ? "block" : id);
    }
}
