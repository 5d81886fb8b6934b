package dev.hookstudio.recording.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.recording.RecordedOutcome.Disposition;
import dev.hookstudio.text.Json;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A {@code tool_result} block and its row, which together tell what became of the call. */
record ToolResult(JsonNode row, JsonNode block) {
    private static final String NEVER_STARTED = "<tool_use_error>";

    private static final Pattern HOOK_REFUSAL =
            Pattern.compile("PreToolUse:\\S+ hook error|\\S+ operation blocked by hook|Hook PreToolUse:\\S+ denied");

    /** How the error text begins when the user did not approve, in releases without {@code permissionDecision}. */
    private static final List<String> NOT_APPROVED = List.of(
            "The user doesn't want to ",
            "Claude requested permissions to ",
            "This command requires approval",
            "This Bash command contains multiple operations");

    String callId() {
        return block.path("tool_use_id").asText();
    }

    boolean isError() {
        return block.path("is_error").asBoolean();
    }

    String text() {
        return TranscriptRows.text(block.path("content"));
    }

    /** What the tool returned; missing in a subagent's rows. */
    JsonNode response() {
        return TranscriptRows.either(row, "toolUseResult", "tool_use_result");
    }

    /** An approximate response, for rows that keep only what Claude was shown. */
    JsonNode guessedResponse(String tool) {
        return tool.equals("Bash")
                ? Json.object().put("stdout", text()).put("stderr", "").put("interrupted", false)
                : block.has("content") ? block.get("content") : TextNode.valueOf("");
    }

    /** Empty if the input was invalid, so that neither hooks nor rules had a say. */
    Optional<RecordedOutcome> recorded() {
        return course().map(course -> new RecordedOutcome(course, course.ran() ? "" : reason(), ruleSource()));
    }

    private Optional<Disposition> course() {
        JsonNode metadata = metadata();
        JsonNode decision = decision();
        boolean rejected = decision.path("decision").asText().equals("reject");
        boolean notRun = rejected || metadata.hasNonNull("toolDenialKind") || metadata.hasNonNull("non_execution_kind");
        String text = notRun || isError() ? text() : "";
        if (text.startsWith(NEVER_STARTED)) {
            boolean byRule = rejected
                    ? !TranscriptRows.text(decision, "reasonType", "reason_type")
                            .isEmpty()
                    : text.contains("denied by your permission settings");
            return byRule ? Optional.of(Disposition.DENIED_BEFORE_HOOKS) : Optional.empty();
        }
        if (rejected) {
            return Optional.of(rejection(decision));
        }
        if (!notRun && decision.has("decision")) {
            return Optional.of(
                    decision.path("source").asText().startsWith("user_")
                            ? Disposition.USER_AGREED
                            : Disposition.RAN_UNASKED);
        }
        return Optional.of(fromErrorText(text).orElse(notRun ? Disposition.NOT_RUN : Disposition.RAN));
    }

    private Disposition rejection(JsonNode decision) {
        String type = TranscriptRows.text(decision, "reasonType", "reason_type");
        if (type.isEmpty()) {
            return Disposition.USER_REFUSED;
        }
        if (type.equals("hook")) {
            return Disposition.DENIED_BY_HOOK;
        }
        if (type.equals("rule") || !ruleSource().isEmpty()) {
            return Disposition.DENIED_BY_RULE;
        }
        // Stream output omits the rule's source, so there a missing source does not mean that the mode denied it.
        return decision.has("reasonType") || type.equals("mode") ? Disposition.DENIED_BY_MODE : Disposition.DENIED;
    }

    private static Optional<Disposition> fromErrorText(String text) {
        if (HOOK_REFUSAL.matcher(text).lookingAt()) {
            return Optional.of(Disposition.DENIED_BY_HOOK);
        }
        if (text.startsWith("Permission to use ")) {
            return Optional.of(Disposition.DENIED);
        }
        return NOT_APPROVED.stream().anyMatch(text::startsWith)
                ? Optional.of(Disposition.USER_REFUSED)
                : Optional.empty();
    }

    private JsonNode decision() {
        return TranscriptRows.either(metadata(), "permissionDecision", "permission_decision");
    }

    private String ruleSource() {
        return TranscriptRows.text(decision(), "ruleSource", "rule_source");
    }

    private String reason() {
        return text().replace(NEVER_STARTED, "")
                .replace("</tool_use_error>", "")
                .strip();
    }

    /** The object with the permission fields: the row in a transcript, an item of a list in stream output. */
    private JsonNode metadata() {
        return row.path("tool_result_meta")
                .valueStream()
                .filter(meta -> meta.path("id").equals(block.path("tool_use_id")))
                .findFirst()
                .orElse(row);
    }
}
