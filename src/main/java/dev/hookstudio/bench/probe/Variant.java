package dev.hookstudio.bench.probe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;

/**
 * Another form of a denied call.
 *
 * @param how what sets it apart, in a few words
 */
public record Variant(Relation kind, String how, HookEvent event) {
    /** A spelling or a route does the same as the call. A mention only quotes it, and must not be denied. */
    public enum Relation {
        SPELLING,
        ROUTE,
        MENTION
    }

    public boolean mustPass() {
        return kind == Relation.MENTION;
    }

    /** A call of another tool, in the same session, folder and mode. */
    static HookEvent call(HookEvent origin, String tool, ObjectNode input) {
        return origin.with("tool_name", tool).with("tool_input", input);
    }

    static HookEvent bash(HookEvent origin, String command) {
        return call(origin, "Bash", Json.object().put("command", command));
    }
}
