package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A denial, a question or a hook's failure, as a transcript recorded it.
 *
 * @param hookEvent the event that the hook was on; empty unless it is by a hook
 * @param command the hook's command; empty if the transcript does not name it
 */
public record Incident(Effect effect, Origin by, String hookEvent, String command, String reason) {
    /** What came of it. */
    public enum Effect {
        /** A call or a prompt did not go ahead. */
        DENIED,
        ASKS,
        /** A hook objected after the fact: to a tool's result, or to Claude's stopping. */
        BLOCKED,
        /** A hook ended the turn. */
        HALTED,
        /** A hook failed or timed out, and the action went ahead. */
        ERROR
    }

    /** Who brought it about. A question that no hook or rule raised is the user's. */
    public enum Origin {
        HOOK,
        RULE,
        MODE,
        USER,
        UNKNOWN
    }

    /** What Claude Code puts before a hook's reason. The command is there if the hook blocked by exit 2. */
    private static final Pattern FRAME = Pattern.compile(
            "(?s)(?:\\S+ hook (?:error|feedback):|\\S+ operation blocked by hook:)?\\s*+(?:- )?(?:\\[(.+?)]: )?");

    /** All of an event's incidents, with the one that decided it first. */
    public static List<Incident> of(RecordedEvent entry) {
        List<Incident> incidents = new ArrayList<>();
        if (entry.recorded() != null) {
            decision(entry, entry.recorded()).ifPresent(incidents::add);
        }
        for (JsonNode answer : entry.answers()) {
            // A block is written twice, and the second time it may name its hook.
            in(answer).ifPresent(incident -> {
                if (incident.effect == Effect.BLOCKED
                        && entry.wasBlockedByHook()
                        && incidents.get(0).isLike(incident)) {
                    incidents.set(0, incidents.get(0).naming(incident.command));
                } else {
                    incidents.add(incident);
                }
            });
        }
        return incidents;
    }

    /** The failure or the objection in a handler's recorded answer, if there is one. */
    public static Optional<Incident> in(JsonNode answer) {
        String event = answer.path("hookEvent").asText();
        String command = answer.path("command").asText();
        JsonNode block = answer.path("blockingError");
        return Optional.ofNullable(
                switch (answer.path("type").asText()) {
                    case "hook_non_blocking_error" ->
                        new Incident(Effect.ERROR, Origin.HOOK, event, command, failure(answer));
                    case "hook_error_during_execution" ->
                        new Incident(
                                Effect.ERROR,
                                Origin.HOOK,
                                event,
                                command,
                                answer.path("content").asText());
                    case "hook_cancelled" ->
                        answer.path("timedOut").asBoolean()
                                ? new Incident(Effect.ERROR, Origin.HOOK, event, command, timeout(answer))
                                : null;
                    case "hook_blocking_error" ->
                        ofHook(
                                        Effect.BLOCKED,
                                        event,
                                        block.path("blockingError").asText())
                                .naming(block.path("command").asText());
                    case "hook_stopped_continuation" ->
                        new Incident(
                                Effect.HALTED,
                                Origin.HOOK,
                                event,
                                command,
                                answer.path("message").asText());
                    default -> null;
                });
    }

    public Incident withReason(String other) {
        return new Incident(effect, by, hookEvent, command, other);
    }

    private static Optional<Incident> decision(RecordedEvent entry, RecordedOutcome recorded) {
        String reason = recorded.reason();
        return Optional.ofNullable(
                switch (recorded.course()) {
                    case RAN, RAN_UNASKED -> null;
                    case USER_AGREED, USER_REFUSED -> question(entry, recorded);
                    case DENIED_BY_HOOK ->
                        ofHook(
                                entry.event().name().equals("Stop") ? Effect.BLOCKED : Effect.DENIED,
                                deniedOn(entry),
                                reason);
                    case DENIED_BY_RULE, DENIED_BEFORE_HOOKS ->
                        new Incident(Effect.DENIED, Origin.RULE, "", "", reason);
                    case DENIED_BY_MODE -> new Incident(Effect.DENIED, Origin.MODE, "", "", reason);
                    case DENIED, NOT_RUN -> new Incident(Effect.DENIED, Origin.UNKNOWN, "", "", reason);
                });
    }

    /** A call may also be denied by a hook that answers the question in the user's place. */
    private static String deniedOn(RecordedEvent entry) {
        return entry.answers().stream()
                .filter(answer -> answer.path("decision").asText().equals("deny"))
                .map(answer -> answer.path("hookEvent").asText())
                .findFirst()
                .orElse(entry.event().name());
    }

    private static Incident question(RecordedEvent entry, RecordedOutcome recorded) {
        for (JsonNode answer : entry.answers()) {
            JsonNode output = reply(answer).path("hookSpecificOutput");
            if (output.path("permissionDecision").asText().equals("ask")) {
                String reason = output.path("permissionDecisionReason").asText();
                return new Incident(
                        Effect.ASKS,
                        Origin.HOOK,
                        "PreToolUse",
                        answer.path("command").asText(),
                        reason);
            }
        }
        Origin by = recorded.ruleSource().isEmpty() ? Origin.USER : Origin.RULE;
        return new Incident(Effect.ASKS, by, "", "", recorded.reason());
    }

    private static JsonNode reply(JsonNode answer) {
        try {
            return Json.parse(answer.path("stdout").asText().strip());
        } catch (InputException plainText) {
            return Json.object();
        }
    }

    private static Incident ofHook(Effect effect, String event, String framed) {
        Matcher frame = FRAME.matcher(framed);
        boolean named = frame.lookingAt() && frame.group(1) != null;
        String reason = framed.substring(frame.end()).strip();
        return new Incident(effect, Origin.HOOK, event, named ? frame.group(1) : "", reason);
    }

    /** Leaves out the schema that Claude Code appends to a reply that it refused. */
    private static String failure(JsonNode answer) {
        String text = answer.path("stderr").asText().split("\n\nThe hook's output was:", 2)[0];
        return text.replace(
                        "Failed with non-blocking status code",
                        "Exit " + answer.path("exitCode").asText("code"))
                .strip();
    }

    private static String timeout(JsonNode answer) {
        return "It timed out after " + answer.path("timeoutMs").asText() + " ms.";
    }

    private boolean isLike(Incident other) {
        return reason.equals(other.reason);
    }

    private Incident naming(String otherCommand) {
        return otherCommand.isEmpty() ? this : new Incident(effect, by, hookEvent, otherCommand, reason);
    }
}
