package dev.hookstudio.replay.why;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.recording.Incident;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.compare.TraceDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes rows that hold what was recorded in place of today's result, so that tables and filters work on that. */
public final class RecordedRows {
    private final Explainer explainer;

    public RecordedRows(Configuration config) {
        this.explainer = new Explainer(config);
    }

    public StepRow of(ReplayStep step) {
        RecordedEvent entry = step.entry();
        List<Explanation> explained = explainer.explain(entry);
        Explanation first = explained.isEmpty() ? null : explained.get(0);
        CallVerdict verdict = callVerdict(entry);
        var result = first == null
                ? new TraceDigest(TraceDigest.HookVerdict.NONE, verdict, Signal.NONE)
                : new TraceDigest(hookVerdict(first.incident()), verdict, signal(first.incident()));
        return StepRow.of(step)
                .with(
                        result,
                        first == null ? "" : first.summary(),
                        explained.stream().anyMatch(one -> one.incident().effect() == Incident.Effect.ERROR),
                        numbers(entry, "durationMs").stream().reduce(0, Math::max),
                        numbers(entry, "exitCode"));
    }

    public static Signal signal(Incident incident) {
        return switch (incident.effect()) {
            case DENIED, BLOCKED, HALTED -> Signal.BLOCK;
            case ASKS -> Signal.ASK;
            case ERROR -> Signal.ERROR;
        };
    }

    private static @Nullable CallVerdict callVerdict(RecordedEvent entry) {
        RecordedOutcome recorded = entry.recorded();
        return recorded == null || !entry.event().name().equals("PreToolUse")
                ? null
                : recorded.course().callVerdict();
    }

    private static TraceDigest.HookVerdict hookVerdict(Incident incident) {
        return incident.by() != Incident.Origin.HOOK
                ? TraceDigest.HookVerdict.NONE
                : switch (incident.effect()) {
                    case DENIED, BLOCKED -> TraceDigest.HookVerdict.BLOCK;
                    case HALTED -> TraceDigest.HookVerdict.HALT;
                    case ASKS -> TraceDigest.HookVerdict.ASK;
                    case ERROR -> TraceDigest.HookVerdict.NONE;
                };
    }

    private static List<Integer> numbers(RecordedEvent entry, String field) {
        return entry.answers().stream()
                .flatMap(answer -> answer.findValues(field).stream())
                .map(JsonNode::asInt)
                .distinct()
                .toList();
    }
}
