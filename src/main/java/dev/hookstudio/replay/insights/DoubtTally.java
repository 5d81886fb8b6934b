package dev.hookstudio.replay.insights;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.dispatch.Doubt;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A replay's doubts, grouped by handler and cause. An event counts once, even if both versions have the doubt. */
public final class DoubtTally {
    /** Limited, because a handler may miss a different path on each event. */
    private static final int MAX_CAUSES = 1000;

    /** One doubt, how many events have it, and the first of them. */
    public record RecurringDoubt(Doubt doubt, int count, StepRow example) {
        public Optional<Withheld> withheld() {
            return missed(doubt);
        }

        public ObjectNode toJson() {
            ObjectNode json =
                    Json.object().put("why", doubt.why()).put("events", count).put("first", example.number());
            doubt.about().ifPresent(run -> json.set("handler", TraceJson.of(run.handler())));
            withheld().ifPresent(what -> json.put("missed", what.name()).put("resource", Words.id(what.resource())));
            return json;
        }

        public String describe() {
            String note = doubt instanceof Doubt.Unanswered open && open.run().execution() != null
                    ? ". " + open.run().execution().note()
                    : "";
            return Words.capital(doubt.why()) + note + " (" + Words.count(count, "event") + ")";
        }
    }

    /** A handler counts as the same in both versions if its file and its command are the same. */
    private record DoubtCause(String file, String target, Optional<Withheld> withheld) {
        static DoubtCause of(Doubt doubt) {
            return doubt.about()
                    .map(HandlerRun::handler)
                    .map(handler -> new DoubtCause(handler.source().file().toString(), handler.target(), missed(doubt)))
                    .orElseGet(() -> new DoubtCause(doubt.why(), "", Optional.empty()));
        }
    }

    private final Map<DoubtCause, RecurringDoubt> causes = new LinkedHashMap<>();

    public void add(ReplayStep step) {
        Set<DoubtCause> counted = new HashSet<>();
        step.traces().stream().flatMap(trace -> trace.doubts().stream()).forEach(doubt -> {
            DoubtCause cause = DoubtCause.of(doubt);
            RecurringDoubt known = causes.get(cause);
            if (counted.add(cause) && (known != null || causes.size() < MAX_CAUSES)) {
                causes.put(
                        cause,
                        known == null
                                ? new RecurringDoubt(doubt, 1, StepRow.of(step))
                                : new RecurringDoubt(known.doubt(), known.count() + 1, known.example()));
            }
        });
    }

    private static Optional<Withheld> missed(Doubt doubt) {
        return doubt instanceof Doubt.Missed missed ? Optional.of(missed.what()) : Optional.empty();
    }

    public List<RecurringDoubt> largestFirst() {
        return causes.values().stream()
                .sorted(Comparator.comparingInt(RecurringDoubt::count).reversed())
                .toList();
    }
}
