package dev.hookstudio.replay.why;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.ScriptName;
import dev.hookstudio.recording.Incident;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.RecordedOutcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An incident, and what stands behind it in this project.
 *
 * @param handlers the hook that the transcript names, or if it names none, those that it may have been
 * @param holdReason whether the recorded reason is written in each of these handlers or its scripts
 * @param rule the rule that decides the call here, if it is of the kind and the layer that were recorded
 */
public record Explanation(
        RecordedEvent entry,
        Incident incident,
        List<Handler> handlers,
        boolean holdReason,
        @Nullable PermissionRule rule) {
    private static final Map<String, Layer> RULE_SOURCES = Map.of(
            "policySettings", Layer.MANAGED,
            "localSettings", Layer.LOCAL,
            "projectSettings", Layer.PROJECT,
            "userSettings", Layer.USER);

    /** Such as "denied by guard.sh" or "asks, you agreed". */
    public String summary() {
        return switch (incident.effect()) {
            case DENIED -> incident.by() == Incident.Origin.UNKNOWN ? "denied" : "denied" + by();
            case ASKS ->
                "asks" + (incident.by() == Incident.Origin.USER ? "" : " (" + who() + ")")
                        + (agreed() ? ", agreed" : ", refused");
            case BLOCKED -> (incident.hookEvent().endsWith("Stop") ? "kept working" : "sent back") + by();
            case HALTED -> "turn ended" + by();
            case ERROR -> "error in " + who();
        };
    }

    /** Whether the user agreed when asked. */
    public boolean agreed() {
        return entry.recorded() != null && entry.recorded().course() == RecordedOutcome.Disposition.USER_AGREED;
    }

    /** The event that it happened on. That is not the entry's if the transcript has no row for it. */
    public String eventName() {
        boolean other = !incident.hookEvent().isEmpty() && !incident.hookEvent().startsWith("Permission");
        return other ? incident.hookEvent() : entry.event().name();
    }

    /** How the handlers or the rule relate to the incident, or why there are none; empty if that needs no words. */
    public String caveat() {
        return switch (incident.by()) {
            case HOOK -> {
                if (!incident.command().isEmpty()) {
                    yield handlers.isEmpty() ? "This hook is not in this project's layers." : "";
                }
                yield "The transcript does not name the hook"
                        + (handlers.isEmpty() ? ", and none here gets this event." : ". Here it could be:");
            }
            case RULE -> rule == null ? "The transcript does not quote the rule, and none here fits." : "";
            case UNKNOWN ->
                "The transcript does not say who denied it." + (rule == null ? "" : " Here this rule would:");
            case MODE, USER -> "";
        };
    }

    static Optional<Layer> ruleLayer(RecordedEvent entry) {
        return Optional.ofNullable(entry.recorded()).map(recorded -> RULE_SOURCES.get(recorded.ruleSource()));
    }

    private String by() {
        boolean oneCandidate = incident.command().isEmpty() && holdReason && handlers.size() == 1;
        return oneCandidate ? ", likely by " + handlers.get(0).name() : " by " + who();
    }

    private String who() {
        return switch (incident.by()) {
            case HOOK -> hook();
            case RULE ->
                rule != null
                        ? rule.shown()
                        : ruleLayer(entry)
                                .map(layer -> "a " + layer.title() + " rule")
                                .orElse("a rule");
            case MODE -> ("the mode " + entry.event().mode()).strip();
            case USER, UNKNOWN -> "";
        };
    }

    /** The script that the transcript names, if it names one. */
    public String hook() {
        return incident.command().isEmpty()
                ? "a hook"
                : ScriptName.in(incident.command()).orElse("an inline hook");
    }
}
