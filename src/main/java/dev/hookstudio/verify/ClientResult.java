package dev.hookstudio.verify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.CallVerdict;
import java.util.regex.Pattern;

/**
 * What Claude Code reported of one call.
 *
 * @param verdict unknown if it reported none
 * @param text what the model would have been told
 */
record ClientResult(CallVerdict verdict, String text, boolean failed) {
    /** Agent checks its own rules after the call was accepted. Older releases' file tools report no decision. */
    private static final Pattern TOOLS_REFUSAL =
            Pattern.compile("Agent type .* denied by permission rule|File is .* your permission settings");

    static final ClientResult NONE = new ClientResult(CallVerdict.UNKNOWN, "the session ended before this call", true);

    /** @param notes the call's entry in {@code tool_result_meta}, which may be missing */
    static ClientResult of(JsonNode block, JsonNode notes, boolean asked) {
        JsonNode content = block.path("content");
        String text = (content.isArray() ? String.join("\n", content.findValuesAsText("text")) : content.asText())
                .replaceAll("</?tool_use_error>", "")
                .strip();
        String decision = notes.at("/permission_decision/decision").asText();
        CallVerdict verdict = CallVerdict.UNKNOWN;
        if (asked) {
            verdict = CallVerdict.ASKS;
        } else if (decision.equals("reject") || isRefusedByTheTool(block, text)) {
            verdict = CallVerdict.DENIED;
        } else if (decision.equals("accept")) {
            verdict = CallVerdict.RUNS;
        }
        return new ClientResult(verdict, text, block.path("is_error").asBoolean());
    }

    private static boolean isRefusedByTheTool(JsonNode block, String text) {
        return block.path("is_error").asBoolean() && TOOLS_REFUSAL.matcher(text).lookingAt();
    }

    /** A deny rule that names a whole tool takes the tool away. */
    boolean lacksTool() {
        return verdict == CallVerdict.UNKNOWN && text.contains("No such tool");
    }
}
