package dev.hookstudio.replay.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.RecordedEvent;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One recorded event, replayed.
 *
 * @param number its place in the recording, from 1
 * @param turn its turn in its session; 0 before the first
 * @param prompt how that turn's prompt begins; empty if the recording has none. For a saved case or a made call, which
 * is in turn 0, where it is from
 * @param older what the older version did; null unless one was run
 * @param prevented whether an earlier block means that it would not have happened
 * @param delivered what background handlers of earlier turns tell Claude here
 */
public record ReplayStep(
        int number,
        RecordedEvent entry,
        int turn,
        String prompt,
        Run current,
        @Nullable Run older,
        Change change,
        boolean prevented,
        List<String> delivered) {
    /**
     * What one version of the project did with the event.
     *
     * @param session what the session remembered before it
     * @param reused how many results were taken from an earlier replay
     */
    public record Run(Trace trace, Session session, int reused) {}

    public HookEvent event() {
        return entry.event();
    }

    /** False for a saved case, and for a call that was made to try a rule. */
    public boolean isRecorded() {
        return turn > 0 || prompt.isEmpty();
    }

    public Trace trace() {
        return current.trace();
    }

    public Optional<Trace> before() {
        return Optional.ofNullable(older).map(Run::trace);
    }

    /** The current version's trace, then the older one's if there is one. */
    public List<Trace> traces() {
        return older == null ? List.of(trace()) : List.of(trace(), older.trace());
    }

    public int reused() {
        return current.reused() + (older == null ? 0 : older.reused());
    }

    /** The result that this one was compared with: the older version's, or the recorded one. */
    public Optional<TraceDigest> was() {
        return before().map(TraceDigest::of)
                .or(() -> Optional.ofNullable(entry.recorded())
                        .filter(recorded -> change != Change.NOT_COMPARED)
                        .map(recorded -> TraceDigest.of(recorded, event())));
    }

    /** The input and messages that differ from the older version's. Empty if either result is unknown. */
    public List<Difference> differences() {
        return older == null || change == Change.SAME || change == Change.UNKNOWN
                ? List.of()
                : Difference.between(older.trace(), trace());
    }

    /** The handlers that get the event, or the permission request that it leads to, on either side. */
    public List<Handler> reached() {
        return List.copyOf(traces().stream()
                .flatMap(one -> one.allRuns().stream())
                .filter(HandlerRun::isChosen)
                .map(HandlerRun::handler)
                .toList());
    }

    public ReplayStep inTurn(int otherTurn, String itsPrompt) {
        return new ReplayStep(number, entry, otherTurn, itsPrompt, current, older, change, prevented, delivered);
    }

    /** The same event, of which the recording now tells more. */
    public ReplayStep with(RecordedEvent later) {
        return new ReplayStep(number, later, turn, prompt, current, older, change, prevented, delivered);
    }

    /** Whether the two versions choose different handlers, which is known without running them. */
    public boolean choosesOthers() {
        return older != null && !chosen(older.trace()).equals(chosen(trace()));
    }

    private static List<JsonNode> chosen(Trace trace) {
        return trace.chosen().stream().map(run -> run.handler().fields()).toList();
    }
}
