package dev.hookstudio.replay;

import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.reuse.DependencySnapshot;
import dev.hookstudio.replay.reuse.ResultReuse;
import dev.hookstudio.replay.store.StepStore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A replay that can be browsed while it runs: rows in memory, and whole steps on disk. */
public final class ReplayResults implements AutoCloseable {
    private final Replay replay;
    private final StepStore store;
    private final ReplaySummary summary;
    private final List<StepRow> rows = new ArrayList<>();
    private final List<Long> offsets = new ArrayList<>();
    private List<DependencySnapshot> snapshots = List.of();
    private boolean complete;

    public ReplayResults(Replay replay) {
        this.replay = replay;
        this.store = new StepStore(replay.current, replay.older);
        this.summary = new ReplaySummary(replay);
    }

    /** Replays everything, without reusing an earlier replay. */
    public void run(Recording recording, Consumer<ReplayStep> onStep) throws InterruptedException {
        run(recording, onStep, null);
    }

    /**
     * Reuses an earlier replay's results where they are still valid. Both must run handlers in the same way, and with
     * no network.
     */
    public void run(Recording recording, Consumer<ReplayStep> onStep, @Nullable ReplayResults earlier)
            throws InterruptedException {
        if (!replay.matchOnly()) {
            snapshots = replay.versions().stream()
                    .map(version -> new DependencySnapshot(version.config()))
                    .toList();
        }
        ResultReuse.EarlierReplay reusable =
                earlier != null && earlier.complete && !earlier.replay.matchOnly() && !replay.matchOnly()
                        ? new ResultReuse.EarlierReplay(earlier.snapshots, earlier::traces)
                        : ResultReuse.EarlierReplay.NONE;
        Consumer<ReplayStep> keep = this::add;
        replay.run(recording, summary, keep.andThen(summary::accept).andThen(onStep), reusable);
        snapshots.forEach(DependencySnapshot::finish);
        complete = true;
    }

    public Replay replay() {
        return replay;
    }

    public ReplaySummary summary() {
        return summary;
    }

    public synchronized int size() {
        return rows.size();
    }

    /** The rows so far. */
    public synchronized List<StepRow> rows() {
        return new ArrayList<>(rows);
    }

    /** Reads a row's step from disk. */
    public ReplayStep step(int index) throws InterruptedException {
        return store.step(offset(index));
    }

    @Override
    public void close() {
        store.close();
    }

    private List<Trace> traces(int number) throws InterruptedException {
        return number > size() ? List.of() : step(number - 1).traces();
    }

    private synchronized long offset(int index) {
        return offsets.get(index);
    }

    private void add(ReplayStep step) {
        long offset = store.put(step);
        StepRow row = StepRow.of(step);
        if (!snapshots.isEmpty()) {
            snapshots.get(0).add(step.entry().session(), step.trace());
            step.before().ifPresent(trace -> snapshots.get(1).add(step.entry().session(), trace));
        }
        synchronized (this) {
            offsets.add(offset);
            rows.add(row);
        }
    }
}
