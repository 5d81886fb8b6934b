package dev.hookstudio.replay;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.SkipListener;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.HooksVersion;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.gate.Gate;
import dev.hookstudio.replay.gate.GateResult;
import dev.hookstudio.replay.git.OlderVersion;
import dev.hookstudio.replay.git.RecordedBranches;
import dev.hookstudio.replay.reuse.ResultReuse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    final @Nullable OlderSide olderSide;
    final @Nullable HooksVersion older;
    /** Null unless it compares with what was recorded. */
    final @Nullable RecordedBranches recorded;

    final @Nullable RunSettings running;
    private final Scope scope;
    private final AtomicInteger total = new AtomicInteger();
    private final AtomicInteger done = new AtomicInteger();
    private volatile boolean hadComparable;
    private volatile @Nullable GateResult gate;

    private Replay(
            HooksVersion current,
            @Nullable OlderSide olderSide,
            @Nullable RecordedBranches recorded,
            @Nullable RunSettings running,
            Scope scope) {
        this.current = current;
        this.olderSide = olderSide;
        this.older = olderSide == null ? null : olderSide.judge().older();
        this.recorded = recorded;
        this.running = running;
        this.scope = scope;
    }

    /** A replay that shows which handlers would fire, and runs nothing. */
    public static Replay of(Configuration config) {
        return new Replay(new HooksVersion(config), null, null, null, new Scope(Shard.ALL, Filter.parse("")));
    }

    public Replay running(RunSettings how) {
        return new Replay(current, olderSide, recorded, how, scope);
    }

    public Replay against(Configuration config) {
        return new Replay(current, OlderSide.of(OlderVersion.SAVED, config, current), null, running, scope);
    }

    /** Slow: it loads the older version's layers. */
    public Replay against(OlderVersion version) {
        Configuration then = Configuration.load(config().places(), version.overlay());
        return new Replay(current, OlderSide.of(version, then, current), null, running, scope);
    }

    /** Compares with what the transcript says happened. */
    public Replay againstRecorded() throws InterruptedException {
        return new Replay(current, null, new RecordedBranches(config().places().project()), running, scope);
    }

    public Replay only(Shard part) {
        return new Replay(current, olderSide, recorded, running, new Scope(part, scope.query()));
    }

    /** Dispatches just the events that match a {@link Filter#beforeRunning} query. */
    public Replay only(Filter query) {
        return new Replay(current, olderSide, recorded, running, new Scope(scope.shard(), query));
    }

    /** Whether a comparison found no event to compare, in this shard or any other. */
    public boolean comparedNothing() {
        return compares() && !hadComparable;
    }

    /** What a comparison with an older version makes of each difference, once it has ended. */
    public Optional<GateResult> gate() {
        return Optional.ofNullable(gate);
    }

    /** What could not be read of one of the versions that are compared. */
    List<String> gaps() {
        return olderSide == null ? List.of() : olderSide.gaps();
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
        return older != null || recorded != null;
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
        run(recording, listener, listener::accept);
    }

    public void run(Recording recording, SkipListener skips, Consumer<ReplayStep> listener)
            throws InterruptedException {
        run(recording, skips, listener, ResultReuse.EarlierReplay.NONE);
    }

    void run(Recording recording, SkipListener skips, Consumer<ReplayStep> listener, ResultReuse.EarlierReplay earlier)
            throws InterruptedException {
        if (olderSide == null) {
            play(recording, skips, listener, earlier);
        } else {
            gate = compare(olderSide, olderSide.withCorpus(recording, skips), skips, listener, earlier);
        }
    }

    /** The first shard tries the cases, and says what is untested. The others tell only their changes. */
    private GateResult compare(
            OlderSide side,
            Recording recording,
            SkipListener skips,
            Consumer<ReplayStep> listener,
            ResultReuse.EarlierReplay earlier)
            throws InterruptedException {
        var evidence =
                new Gate(side.judge().diff(), side.files(), running == null ? CannedAnswers.NONE : running.answers());
        var last =
                new AtomicInteger(play(recording, evidence.watching(skips), listener.andThen(evidence::add), earlier));
        if (scope.shard().index() > 1) {
            return evidence.result(false);
        }
        var trials = new TrialReplay(side.judge(), running, reuse(ResultReuse.EarlierReplay.NONE));
        evidence.tryMore((trial, file, origin) -> {
            if (!scope.query().isEmpty()
                    && !scope.query().test(StepRow.of(trials.matchOnly().play(0, trial, file, origin)))) {
                return Optional.empty();
            }
            ReplayStep step = trials.play(last.incrementAndGet(), trial, file, origin);
            hadComparable = true;
            listener.accept(step);
            return Optional.of(step);
        });
        // What this shard's events leave untested, those of another may test.
        for (int other = 2;
                other <= scope.shard().count() && evidence.result(true).hasUntested();
                other++) {
            only(new Shard(other, scope.shard().count()))
                    .play(recording, new SkipListener() {}, evidence::add, earlier);
        }
        return evidence.result(true);
    }

    /** Returns how many events the recording has. */
    private int play(
            Recording recording, SkipListener skips, Consumer<ReplayStep> listener, ResultReuse.EarlierReplay earlier)
            throws InterruptedException {
        var reuse = reuse(earlier);
        EventPicker picker = scope.query().isEmpty()
                ? null
                : new EventPicker(scope.query(), new Replay(current, olderSide, recorded, null, scope));
        Consumer<ReplayStep> steps =
                picker == null ? listener : step -> picker.shown(step).ifPresent(listener);
        if (running != null) {
            try (var sessions = new ParallelSessions(this, reuse, done::incrementAndGet)) {
                int events = read(recording, skips, picker, sessions::add);
                total.set(sessions.size());
                sessions.run(running.jobs(), steps);
                return events;
            }
        }
        Map<String, SessionReplay> sessions = new HashMap<>();
        return read(recording, skips, picker, (number, entry) -> {
            steps.accept(sessions.computeIfAbsent(entry.session(), id -> new SessionReplay(this, reuse))
                    .play(number, entry));
            if (entry.endsSession()) {
                sessions.remove(entry.session());
            }
        });
    }

    private int read(Recording recording, SkipListener skips, @Nullable EventPicker picker, NumberedEventSink consumer)
            throws InterruptedException {
        var events = new AtomicInteger();
        recording.readRelocated(config().places(), new Recording.EventSink() {
            @Override
            public void accept(RecordedEvent entry) throws InterruptedException {
                int number = events.incrementAndGet();
                if (picker != null && !picker.needs(number, entry)) {
                    return;
                }
                if (!hadComparable && (picker == null || picker.picked(number))) {
                    hadComparable = recorded == null || Change.hasOutcome(entry.recorded());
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
        return events.get();
    }
}
