package dev.hookstudio.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One row of the catalogue.
 *
 * @param matcherField the input field that matchers test; empty if matchers are ignored
 * @param values the known values of that field
 * @param blockText what exit 2 does, as a sentence
 * @param output the fields of {@code hookSpecificOutput}
 * @param timeout the default for command, HTTP and MCP handlers, in seconds
 * @param sample realistic values of the event's own input fields
 */
public record EventSpec(
        String name,
        String group,
        String when,
        String matcherField,
        List<String> values,
        BlockEffect block,
        String blockText,
        Audience reasonTo,
        List<Field> output,
        Set<Trait> traits,
        double timeout,
        JsonNode sample) {

    /** What exit 2 and {@code decision: "block"} do. */
    public enum BlockEffect {
        /** The action does not happen. */
        STOPS,
        /** The action has happened, and Claude is told the reason. */
        FEEDBACK,
        /** It is reported as the handler's error. */
        ERROR,
        NOTHING
    }

    /** Who is told the reason for a block. */
    public enum Audience {
        CLAUDE,
        USER,
        NOBODY
    }

    /** The ways in which events differ. */
    public enum Trait {
        /** Known from the reference only: never observed. */
        DOCS,
        /** The list of matcher values is complete. */
        CLOSED_VALUES,
        /** A matcher is an exact list only if it has nothing but letters, digits, _ and |. */
        NARROW_LIST,
        /** A matcher tests the last part of a path. */
        BASE_NAME,
        /** A malformed entry drops every hook of its file. */
        GUARD,
        /** {@code continue: false} ends the turn. */
        HALTS,
        /** Plain stdout goes to Claude. */
        STDOUT_IS_CONTEXT,
        /** A block drops the prompt, and context with it. */
        DROPS_PROMPT,
        /** A block keeps Claude working, and so does context. */
        KEEPS_WORKING,
        /** Prompt and agent handlers work. */
        MODEL,
        /** A block by a prompt handler also ends the turn. */
        PROMPT_HALTS,
        NO_HTTP,
        IGNORES_ON_FAILURE,
        /** Exit 2 is only an error if the output looks like that of a missing script. */
        EXCUSES_MISSING_SCRIPT,
        /** The same, for the handlers of plugins only. */
        EXCUSES_MISSING_PLUGIN_SCRIPT,
        ENV_FILE,
        /** Every {@code permissionDecision} but allow stops the action, and so does {@code continue: false}. */
        ALLOW_OR_STOP,
        /** A handler takes the place of what Claude Code would do. */
        REPLACES_BUILT_IN,
        /** Context and messages are discarded. */
        UNHEARD,
        /** Any exit code but 0 stops the action, and so does an answer without a path. */
        ANY_FAILURE_STOPS
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isAboutTool() {
        return matcherField.equals("tool_name");
    }

    /** Whether some reply can stop the action. */
    public boolean canBlock() {
        return block == BlockEffect.STOPS || outputField("decision").isPresent();
    }

    /** False if the event only informs: no reply changes what Claude Code does or Claude hears. */
    public boolean heedsReplies() {
        return block != BlockEffect.NOTHING
                || has(Trait.REPLACES_BUILT_IN)
                || (!output.isEmpty() && !has(Trait.UNHEARD));
    }

    public Optional<Field> outputField(String field) {
        return output.stream().filter(known -> known.name().equals(field)).findFirst();
    }

    public boolean takes(HandlerType type) {
        return type.asksModel() ? has(Trait.MODEL) : type != HandlerType.HTTP || !has(Trait.NO_HTTP);
    }

    public double timeoutOf(HandlerType type) {
        return type == HandlerType.PROMPT ? 30 : type == HandlerType.AGENT ? 60 : timeout;
    }
}
