package dev.hookstudio.replay.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.TurnSkills;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.HooksVersion;
import dev.hookstudio.replay.compare.ReplayStep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a replay's events and steps on disk. A trace is not stored: it is rebuilt by dispatching the event again with
 * the stored results. Thread-safe.
 */
public final class StepStore implements AutoCloseable {
    private static final Execution NOT_RUN = Execution.without(Execution.Ending.UNANSWERED, "It was not run", "");

    private record StoredStep(
            int number,
            RecordedEvent entry,
            int turn,
            String prompt,
            StoredRun current,
            @Nullable StoredRun older,
            Change change,
            boolean prevented,
            List<String> delivered) {}

    /** Handlers are stored as their {@link HooksVersion#indexOf index}. */
    private record StoredRun(
            Set<String> skills, List<Integer> spent, TurnSkills turn, Map<Integer, Execution> executions, int reused) {}

    private final TemporaryJsonFile file = new TemporaryJsonFile();
    private final HooksVersion current;
    private final @Nullable HooksVersion older;

    public StepStore(HooksVersion current, @Nullable HooksVersion older) {
        this.current = current;
        this.older = older;
    }

    public long put(RecordedEvent entry) {
        return file.append(entry);
    }

    public long put(ReplayStep step) {
        return file.append(new StoredStep(
                step.number(),
                step.entry(),
                step.turn(),
                step.prompt(),
                stored(step.current(), current),
                step.older() == null ? null : stored(step.older(), requireNonNull(older)),
                step.change(),
                step.prevented(),
                step.delivered()));
    }

    public RecordedEvent entry(long offset) {
        return file.read(offset, RecordedEvent.class);
    }

    public ReplayStep step(long offset) throws InterruptedException {
        StoredStep step = file.read(offset, StoredStep.class);
        HookEvent event = step.entry().event();
        return new ReplayStep(
                step.number(),
                step.entry(),
                step.turn(),
                step.prompt(),
                rebuilt(step.current(), current, event),
                step.older() == null ? null : rebuilt(step.older(), requireNonNull(older), event),
                step.change(),
                step.prevented(),
                step.delivered());
    }

    @Override
    public void close() {
        file.close();
    }

    private static StoredRun stored(ReplayStep.Run run, HooksVersion version) {
        Map<Integer, Execution> executions = new HashMap<>();
        for (HandlerRun handlerRun : run.trace().allRuns()) {
            if (handlerRun.execution() != null) {
                executions.put(version.indexOf(handlerRun.handler()), handlerRun.execution());
            }
        }
        List<Integer> spent =
                run.session().spent().stream().map(version::indexOf).toList();
        return new StoredRun(run.session().skills(), spent, run.session().turn(), executions, run.reused());
    }

    private static ReplayStep.Run rebuilt(StoredRun run, HooksVersion version, HookEvent event)
            throws InterruptedException {
        var session = new Session(
                run.skills(),
                run.spent().stream().map(version.config().handlers()::get).collect(toSet()),
                run.turn());
        HandlerRunner results = HandlerRunner.instant(
                invocation -> run.executions().getOrDefault(version.indexOf(invocation.handler()), NOT_RUN));
        return new ReplayStep.Run(version.dispatch(event, session, results), session, run.reused());
    }
}
