package dev.hookstudio.lint.checks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.dispatch.ReplySchema;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Json;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A JSON object that a script's source prints. */
public record ScriptReply(LocatedFact<Prints> print, Output.PrintedObject object) {
    private static final String SPECIFIC = ReplySchema.SPECIFIC;
    public static final String EVENT_NAME = "hookEventName";
    /** Fields that mark a JSON object as a reply. */
    public static final Set<String> REPLY_FIELDS = Set.of(
            SPECIFIC,
            "hook_specific_output",
            "decision",
            "continue",
            "systemMessage",
            "permissionDecision",
            "additionalContext",
            "updatedInput");

    /** The objects that a script prints to stdout. */
    public static Stream<ScriptReply> onStdout(ScriptFacts script) {
        return all(script).filter(one -> Printed.isStdout(one.print.fact()));
    }

    /** The objects on stderr that look like replies. */
    public static Stream<ScriptReply> onStderr(ScriptFacts script) {
        return all(script)
                .filter(one -> !Printed.isStdout(one.print.fact())
                        && REPLY_FIELDS.stream().anyMatch(one.object.value()::has));
    }

    /** The replies that are valid for the handler's own event, and that Claude Code waits for. */
    public static Stream<ScriptReply> deciding(Hook hook, ScriptFacts script) {
        return onStdout(script)
                .filter(one ->
                        !hook.handler().isAsync() && one.problem(hook.spec()).isEmpty());
    }

    private static Stream<ScriptReply> all(ScriptFacts script) {
        return script.all(Prints.class).stream()
                .flatMap(print -> print.output() instanceof Output.PrintedObject object
                        ? Stream.of(new ScriptReply(new LocatedFact<>(script, print), object))
                        : Stream.empty());
    }

    public boolean precedesExit2(Hook hook) {
        return hook.all(Exits.class)
                .anyMatch(exit ->
                        exit.fact().code() == 2 && exit.fact().printedBefore().contains(print.fact()));
    }

    /** Why Claude Code would discard it on an event. */
    public Optional<String> problem(EventSpec spec) {
        ObjectNode known = withoutComputed(object.value(), spec);
        if (object.open() && known.path(SPECIFIC) instanceof ObjectNode specific && !specific.has(EVENT_NAME)) {
            specific.put(EVENT_NAME, spec.name());
        }
        return ReplySchema.problem(known, spec);
    }

    /** Computed values are unknown, so they are assumed to be valid. */
    private static ObjectNode withoutComputed(JsonNode object, EventSpec spec) {
        ObjectNode known = Json.object();
        object.forEachEntry((key, value) -> {
            if (!value.isPojo()) {
                known.set(key, value.isObject() ? withoutComputed(value, spec) : value);
            } else if (key.equals(EVENT_NAME)) {
                known.put(key, spec.name());
            } else if (key.equals("behavior")) {
                known.put(key, "deny");
            } else if (key.equals("decision") && object.has(EVENT_NAME)) {
                known.putObject(key).put("behavior", "deny");
            }
        });
        return known;
    }
}
