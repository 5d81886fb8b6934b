package dev.hookstudio.replay;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.Fault;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.SkipListener;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.HooksVersion;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.git.OlderVersion;
import dev.hookstudio.replay.reuse.ResultReuse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Dispatches a recording's events against a project's hooks. Recorded tool calls are data, and are never carried out. */
public final class Replay {
    /** Takes a replay's steps, in the recording's order and on the caller's thread. */
    public interface StepListener extends SkipListener {
        void accept(ReplayStep step);
    }

    /** How to run handlers, and how many sessions to run at once. */
    public record RunSettings(HandlerRunner.Factory runners, CannedAnswers answers, int jobs) {
        public RunSettings(HandlerRunner.Factory runners, CannedAnswers answers) {
            this(runners, answers, runners.defaultJobs());
        }
    }

    /** Receives this shard's events, each with its number in the recording. */
    interface NumberedEventSink {
        void accept(int number, RecordedEvent entry) throws InterruptedException;
    }

    private record Scope(Shard shard, Filter query) {}

    final HooksVersion current;
    final @Nullable HooksVersion older;
    final boolean againstRecorded;
    final @Nullable RunSettings running;
    private final Scope scope;
    private final List<String> gaps;
    private final AtomicInteger total = new AtomicInteger();
    private final AtomicInteger done = new AtomicInteger();
    private volatile boolean hadComparable;

    private Replay(
            HooksVersion current,
            @Nullable HooksVersion older,
            boolean againstRecorded,
            @Nullable RunSettings running,
            Scope scope,
            List<String> gaps) {
        this.gaps = gaps;
        this.current = current;
        this.older = older;
        this.againstRecorded = againstRecorded;
        this.running = running;
        this.scope = scope;
    }

    /** A replay that shows which handlers would fire, and runs nothing. */
    public static Replay of(Configuration config) {
        return new Replay(
                new HooksVersion(config), null, false, null, new Scope(Shard.ALL, Filter.parse("")), List.of());
    }

    public Replay running(RunSettings how) {
        return new Replay(current, older, againstRecorded, how, scope, gaps);
    }

    public Replay against(Configuration config) {
        return against(config, List.of());
    }

    /** Slow: it loads the older version's layers. */
    public Replay against(OlderVersion version) {
        return against(Configuration.load(config().places(), version.overlay()), version.gaps());
    }

    private Replay against(Configuration then, List<String> unrestored) {
        List<String> all = new ArrayList<>(unrestored);
        List<String> before = then.troubles();
        List<String> now = config().troubles();
        // An entry that Claude Code ignores is compared as ignored, so fixing it is a change and not a gap.
        then.troubles(fault -> fault.loss() != Fault.Loss.ENTRY && fault.loss() != Fault.Loss.KEY).stream()
                .filter(problem -> !now.contains(problem))
                .forEach(problem -> all.add("in the older version, " + problem));
        now.stream().filter(problem -> !before.contains(problem)).forEach(all::add);
        return new Replay(current, new HooksVersion(then), false, running, scope, List.copyOf(all));
    }

    /** Compares with what the transcript says happened. */
    public Replay againstRecorded() {
        return new Replay(current, null, true, running, scope, List.of());
    }

    public Replay only(Shard part) {
        return new Replay(current, older, againstRecorded, running, new Scope(part, scope.query()), gaps);
    }

    /** Dispatches just the events that match a {@link Filter#beforeRunning} query. */
    public Replay only(Filter query) {
        return new Replay(current, older, againstRecorded, running, new Scope(scope.shard(), query), gaps);
    }

    /** Whether a comparison found no event to compare, in this shard or any other. */
    public boolean comparedNothing() {
        return compares() && !hadComparable;
    }

    /** What could not be read of one of the versions that are compared. */
    List<String> gaps() {
        return gaps;
    }

    /** The current version, then the older one if there is one. */
    List<HooksVersion> versions() {
        return older == null ? List.of(current) : List.of(current, older);
    }

    ResultReuse reuse(ResultReuse.EarlierReplay earlier) {
        return new ResultReuse(current.config(), older == null ? null : older.config(), earlier);
    }

    public Configuration config() {
        return current.config();
    }

    public boolean compares() {
        return older != null || againstRecorded;
    }

    public boolean matchOnly() {
        return running == null;
    }

    /** From 0 to 1, or negative while the number of events is not known. Any thread may ask. */
    public double progress() {
        return total.get() == 0 ? -1 : (double) done.get() / total.get();
    }

    /** Every step of a recording that is small enough to hold in memory. */
    public List<ReplayStep> steps(Recording recording) throws InterruptedException {
        List<ReplayStep> steps = new ArrayList<>();
        run(recording, steps::add);
        return steps;
    }

    /** An interrupt cancels it, and leaves nothing running. */
    public void run(Recording recording, StepListener listener) throws InterruptedException {
        run(recording, listener, listener::accept, ResultReuse.EarlierReplay.NONE);
    }

    void run(Recording recording, SkipListener skips, Consumer<ReplayStep> listener, ResultReuse.EarlierReplay earlier)
            throws InterruptedException {
        var reuse = reuse(earlier);
        EventPicker picker = scope.query().isEmpty()
                ? null
                : new EventPicker(scope.query(), new Replay(current, older, againstRecorded, null, scope, gaps));
        Consumer<ReplayStep> steps =
                picker == null ? listener : step -> picker.shown(step).ifPresent(listener);
        if (running != null) {
            try (var sessions = new ParallelSessions(this, reuse, done::incrementAndGet)) {
                read(recording, skips, picker, sessions::add);
                total.set(sessions.size());
                sessions.run(running.jobs(), steps);
            }
            return;
        }
        Map<String, SessionReplay> sessions = new HashMap<>();
        read(recording, skips, picker, (number, entry) -> {
            steps.accept(sessions.computeIfAbsent(entry.session(), id -> new SessionReplay(this, reuse))
                    .play(number, entry));
            if (entry.endsSession()) {
                sessions.remove(entry.session());
            }
        });
    }

    private void read(Recording recording, SkipListener skips, @Nullable EventPicker picker, NumberedEventSink consumer)
            throws InterruptedException {
        recording.readRelocated(config().places(), new Recording.EventSink() {
            private int number;

            @Override
            public void accept(RecordedEvent entry) throws InterruptedException {
                number++;
                if (picker != null && !picker.needs(number, entry)) {
                    return;
                }
                if (!hadComparable && (picker == null || picker.picked(number))) {
                    hadComparable = !againstRecorded || Change.hasOutcome(entry.recorded());
                }
                if (scope.shard().contains(entry.session())) {
                    consumer.accept(number, entry);
                }
            }

            /** A bad record has no session, so the first shard counts them all. */
            @Override
            public void skipped(UnreadableRecord record) {
                if (scope.shard().index() == 1) {
                    skips.skipped(record);
                }
            }

            @Override
            public void ignored(String why) {
                skips.ignored(why);
            }
        });
    }
}
