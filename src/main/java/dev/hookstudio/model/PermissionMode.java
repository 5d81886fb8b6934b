package dev.hookstudio.model;

import java.util.Optional;

/** How a session treats the calls that no rule and no hook decides. */
public enum PermissionMode {
    DEFAULT("default"),
    ACCEPT_EDITS("acceptEdits"),
    PLAN("plan"),
    AUTO("auto"),
    DONT_ASK("dontAsk"),
    BYPASS("bypassPermissions");

    private final String id;

    PermissionMode(String id) {
        this.id = id;
    }

    public static Optional<PermissionMode> named(String id) {
        for (PermissionMode mode : values()) {
            if (mode.id.equals(id)) {
                return Optional.of(mode);
            }
        }
        return Optional.empty();
    }

    public String id() {
        return id;
    }
}
