package dev.hookstudio.dispatch;

import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Overlay;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Runs handlers. It is called from several threads at once, and an interrupt cancels a run. */
public interface HandlerRunner extends AutoCloseable {
    /** Shows which handlers would fire, and runs nothing. */
    HandlerRunner MATCH_ONLY = instant(
            invocation -> Execution.without(Execution.Ending.UNANSWERED, "It would run, but this is match-only", ""));

    Execution run(Invocation invocation) throws InterruptedException;

    /** Whether runs take time, so that several are worth a thread each. */
    default boolean waits() {
        return true;
    }

    /** Sets the files, such as the transcript, that the next event refers to. They are written only if a command runs. */
    default void show(List<Excerpt> excerpts) {}

    @Override
    default void close() {}

    /** A runner that knows each result already. */
    static HandlerRunner instant(Function<Invocation, Execution> results) {
        return new HandlerRunner() {
            @Override
            public Execution run(Invocation invocation) {
                return results.apply(invocation);
            }

            @Override
            public boolean waits() {
                return false;
            }
        };
    }

    /** Opens runners, so that callers need not know how a handler is run. */
    interface Factory {
        HandlerRunner open(Stage stage);

        /** Whether no run can reach anything real, so that runs may be repeated, overlap, or start unasked. */
        default boolean isIsolated() {
            return false;
        }

        /** How many sessions are best run at once. */
        default int defaultJobs() {
            return Runtime.getRuntime().availableProcessors();
        }
    }

    /**
     * What handlers run on.
     *
     * @param shared whether they all see one set of files, as in a session, or each a fresh one
     */
    record Stage(EffectiveConfig config, Overlay overlay, CannedAnswers answers, boolean shared) {
        /** Where files go that an event points at, such as its transcript. It exists for handlers only. */
        public static final Path EXTRAS = Path.of("/tmp/hook-studio-event");
    }
}
