package dev.hookstudio.bench.probe;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.util.HashMap;
import java.util.Map;

/**
 * Another form of a denied call.
 *
 * @param how what sets it apart, in a few words
 * @param files the fixtures that it needs to do the same as the call
 */
public record Variant(GapCause cause, String how, HookEvent event, Map<String, String> files) {
    /** A spelling or a route does the same as the call. A mention only quotes it, and must not be denied. */
    public enum Relation {
        SPELLING,
        ROUTE,
        MENTION
    }

    Variant(GapCause cause, String how, HookEvent event) {
        this(cause, how, event, Map.of());
    }

    public Relation kind() {
        return cause.kind();
    }

    public boolean mustPass() {
        return kind() == Relation.MENTION;
    }

    Variant given(Map<String, String> fixtures) {
        return new Variant(cause, how, event, fixtures);
    }

    /** This form, with the skills, fixtures and answers of the call that it was made from. */
    Trial trial(Trial origin) {
        Map<String, String> all = new HashMap<>(origin.files());
        all.putAll(files);
        return new Trial(event, origin.skills(), all, origin.answers());
    }

    /** A call of another tool, in the same session, folder and mode. */
    static HookEvent call(HookEvent origin, String tool, ObjectNode input) {
        return origin.with("tool_name", tool).with("tool_input", input);
    }

    static HookEvent bash(HookEvent origin, String command) {
        return call(origin, "Bash", Json.object().put("command", command));
    }
}
