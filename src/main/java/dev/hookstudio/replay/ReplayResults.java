package dev.hookstudio.replay;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.reuse.DependencySnapshot;
import dev.hookstudio.replay.reuse.ResultReuse;
import dev.hookstudio.replay.store.StepStore;
import dev.hookstudio.replay.why.RecordedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A replay that can be browsed while it runs: rows in memory, and whole steps on disk. */
public final class ReplayResults implements AutoCloseable {
    private final Replay replay;
    private final @Nullable RecordedRows recordedRows;
    private final StepStore store;
    private final ReplaySummary summary;
    private final List<StepRow> rows = new ArrayList<>();
    private final List<Long> offsets = new ArrayList<>();
    private List<DependencySnapshot> snapshots = List.of();
    private boolean complete;

    public ReplayResults(Replay replay) {
        this(replay, null);
    }

    private ReplayResults(Replay replay, @Nullable RecordedRows recordedRows) {
        this.recordedRows = recordedRows;
        this.replay = replay;
        this.store = new StepStore(replay.current, replay.older);
        this.summary = new ReplaySummary(replay);
    }

    /** Results whose rows hold what was recorded. Handlers are only matched. */
    public static ReplayResults asRecorded(Configuration config) {
        return new ReplayResults(Replay.of(config), new RecordedRows(config));
    }

    public boolean isAsRecorded() {
        return recordedRows != null;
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

    /** Adds a step, or replaces the one with its number. */
    void put(ReplayStep step) {
        if (step.number() > size()) {
            add(step);
            return;
        }
        long offset = store.put(step);
        StepRow row = rowOf(step);
        synchronized (this) {
            offsets.set(step.number() - 1, offset);
            rows.set(step.number() - 1, row);
        }
    }

    /** Its offset stays until the next step takes its place, since another thread may be about to read it. */
    synchronized boolean removeIfLast(ReplayStep step) {
        boolean last = step.number() == rows.size();
        if (last) {
            rows.remove(rows.size() - 1);
        }
        return last;
    }

    private StepRow rowOf(ReplayStep step) {
        return recordedRows == null ? StepRow.of(step) : recordedRows.of(step);
    }

    private List<Trace> traces(int number) throws InterruptedException {
        return number > size() ? List.of() : step(number - 1).traces();
    }

    private synchronized long offset(int index) {
        return offsets.get(index);
    }

    private void add(ReplayStep step) {
        long offset = store.put(step);
        StepRow row = rowOf(step);
        if (!snapshots.isEmpty()) {
            snapshots.get(0).add(step.entry().session(), step.trace());
            step.before().ifPresent(trace -> snapshots.get(1).add(step.entry().session(), trace));
        }
        synchronized (this) {
            offsets.subList(rows.size(), offsets.size()).clear();
            offsets.add(offset);
            rows.add(row);
        }
    }
}
