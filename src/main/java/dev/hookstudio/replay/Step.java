package dev.hookstudio.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Entry;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One recorded event, replayed.
 *
 * @param number its place in the recording, from 1
 * @param turn its turn in its session; 0 before the first
 * @param prompt how that turn's prompt begins; empty if the recording has none
 * @param older what the older version did; null unless one was run
 * @param prevented whether an earlier block means that it would not have happened
 * @param delivered what background handlers of earlier turns tell Claude here
 */
public record Step(
        int number,
        Entry entry,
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

    public Trace trace() {
        return current.trace();
    }

    public Optional<Trace> before() {
        return Optional.ofNullable(older).map(Run::trace);
    }

    public int reused() {
        return current.reused() + (older == null ? 0 : older.reused());
    }

    /** The older version's or the recording's decision, in a word; empty if nothing was compared. */
    public String was() {
        if (older != null) {
            return word(older.trace());
        }
        return change == Change.NOT_COMPARED || entry.outcome() == null
                ? ""
                : entry.outcome().blocked() ? "block" : "none";
    }

    /** The decision in a word. Without every answer only a block is certain. */
    public String now() {
        return word(trace());
    }

    /** Whether the two versions choose different handlers, which is known without running them. */
    public boolean choosesOthers() {
        return older != null && !chosen(older.trace()).equals(chosen(trace()));
    }

    private static String word(Trace trace) {
        if (trace.incomplete() && trace.decision() != Decision.BLOCK) {
            return "unknown";
        }
        return trace.halts() && trace.decision() == Decision.NONE
                ? "halt"
                : trace.decision() == Decision.NONE ? "none" : Words.id(trace.decision());
    }

    private static List<JsonNode> chosen(Trace trace) {
        return trace.chosen().stream().map(run -> run.handler().fields()).toList();
    }
}
