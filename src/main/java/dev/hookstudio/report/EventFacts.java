package dev.hookstudio.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Describes an event in sentences, from its row in the catalogue. */
public record EventFacts(EventSpec spec) {
    public String matcher() {
        if (spec.matcherField().isEmpty()) {
            return "Matchers are ignored: every handler runs each time.";
        }
        String field = (spec.has(EventSpec.Trait.BASE_NAME) ? "the base name of " : "") + spec.matcherField();
        boolean closed = spec.has(EventSpec.Trait.CLOSED_VALUES);
        String values =
                spec.values().stream().limit(closed ? Long.MAX_VALUE : 4).collect(joining(", "));
        return "A matcher tests " + field + (values.isEmpty() ? "" : (closed ? ": " : ", such as ") + values) + ".";
    }

    /** What each exit code does. */
    public Map<String, String> exits() {
        Map<String, String> exits = new LinkedHashMap<>();
        exits.put(
                "Exit 0",
                spec.has(EventSpec.Trait.REPLACES_BUILT_IN)
                        ? "The handler has done the job in Claude Code's place."
                        : "Claude Code goes on, unless a JSON reply says otherwise."
                                + (spec.has(EventSpec.Trait.STDOUT_IS_CONTEXT) ? " Plain output goes to Claude." : ""));
        exits.put("Exit 2", spec.blockText());
        exits.put(
                "Others",
                spec.has(EventSpec.Trait.ANY_FAILURE_STOPS)
                        ? "The same as exit 2."
                        : "An error that stops nothing, unless there is a valid JSON reply.");
        return exits;
    }

    /** The fields of a JSON reply that do something on this event, each with what it takes. */
    public Map<String, String> replies() {
        Map<String, String> replies = new LinkedHashMap<>();
        spec.output().forEach(field -> replies.put("hookSpecificOutput." + field.name(), field.expected()));
        if (!spec.output().isEmpty()) {
            replies.put("hookSpecificOutput.hookEventName", spec.name() + ", or the whole reply is discarded");
        }
        if (spec.block() == EventSpec.BlockEffect.STOPS || spec.block() == EventSpec.BlockEffect.FEEDBACK) {
            replies.put("decision, reason", "block does what exit 2 does");
        }
        if (spec.has(EventSpec.Trait.HALTS)) {
            replies.put("continue, stopReason", "false ends the turn");
        }
        replies.put("systemMessage", "a string for the user");
        return replies;
    }

    /** Empty if the event's behaviour was observed. */
    public String caveat() {
        return spec.has(EventSpec.Trait.DOCS) ? "This comes from Claude Code's reference and was not observed." : "";
    }

    /** A sample input with this value in the matcher's field, and with this command or file if one is given. */
    public HookEvent sample(String value, String argument, Path project) {
        HookEvent sample = Catalogue.sample(spec, value, project);
        if (sample.toolInput() instanceof ObjectNode input && !argument.isEmpty()) {
            if (input.has("command")) {
                input.put("command", argument);
            } else if (input.has("file_path")) {
                input.put("file_path", argument.startsWith("/") ? argument : project + "/" + argument);
            }
        }
        return spec.matcherField().isEmpty() ? sample : sample.with(spec.matcherField(), value);
    }

    public String usualValue() {
        return spec.isAboutTool()
                ? "Bash"
                : spec.sample().path(spec.matcherField()).asText();
    }
}
