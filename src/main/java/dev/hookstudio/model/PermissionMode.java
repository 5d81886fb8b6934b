package dev.hookstudio.model;

import java.util.Optional;
import java.util.stream.Stream;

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
        return Stream.of(values()).filter(mode -> mode.id.equals(id)).findFirst();
    }

    public String id() {
        return id;
    }
}
