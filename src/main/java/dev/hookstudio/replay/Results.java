package dev.hookstudio.replay;

import dev.hookstudio.recording.Recording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A replay that can be browsed while it runs: rows in memory, and whole steps on disk. */
public final class Results implements AutoCloseable {
    private final Replay replay;
    private final Spool spool;
    private final Summary summary;
    private final List<StepRow> rows = new ArrayList<>();

    private long[] offsets = new long[1024];
    private List<Footprints> footprints = List.of();
    private boolean complete;

    public Results(Replay replay) {
        this.replay = replay;
        this.spool = new Spool(replay);
        this.summary = new Summary(replay);
    }

    /** Replays everything afresh. */
    public void run(Recording recording, Consumer<ReplayStep> onStep) throws InterruptedException {
        run(recording, onStep, null);
    }

    /** Takes from an earlier replay what is sure to be the same. Both must run handlers in the same way, and with no network. */
    public void run(Recording recording, Consumer<ReplayStep> onStep, @Nullable Results earlier)
            throws InterruptedException {
        if (!replay.matchOnly()) {
            footprints = Stream.of(replay.current, replay.older)
                    .filter(Objects::nonNull)
                    .map(version -> new Footprints(version.config))
                    .toList();
        }
        boolean reusable = earlier != null && earlier.complete && !replay.matchOnly();
        Consumer<ReplayStep> keep = this::add;
        replay.run(recording, summary, keep.andThen(summary::accept).andThen(onStep), reusable ? earlier : null);
        footprints.forEach(Footprints::close);
        complete = true;
    }

    public Replay replay() {
        return replay;
    }

    public Summary summary() {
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
        return spool.step(offset(index));
    }

    @Override
    public void close() {
        spool.close();
    }

    /** Of the current version, and then of the older one if there is one. */
    List<Footprints> footprints() {
        return footprints;
    }

    private synchronized long offset(int index) {
        return offsets[Objects.checkIndex(index, rows.size())];
    }

    private void add(ReplayStep step) {
        long offset = spool.put(step);
        StepRow row = StepRow.of(step);
        if (!footprints.isEmpty()) {
            footprints.get(0).add(step.entry().session(), step.trace());
            step.before().ifPresent(trace -> footprints.get(1).add(step.entry().session(), trace));
        }
        synchronized (this) {
            offsets = rows.size() < offsets.length ? offsets : Arrays.copyOf(offsets, offsets.length * 2);
            offsets[rows.size()] = offset;
            rows.add(row);
        }
    }
}
