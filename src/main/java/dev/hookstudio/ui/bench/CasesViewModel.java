package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Coverage;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseResult;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Listeners;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The project's cases, drafts included, and the runs that keep their results up to date. */
final class CasesViewModel {
    private record KnownResult(Trace trace, HookState hooks) {}

    final ObjectProperty<List<CaseRow>> rows = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Coverage> coverage = new SimpleObjectProperty<>(Coverage.NONE);
    final BooleanProperty running = new SimpleBooleanProperty();

    private final Studio studio;
    private final Map<Trial, KnownResult> results = new HashMap<>();
    private final BackgroundJobs.LatestJob tracing;
    private Runnable cancel = () -> {};
    private HookState hooks;
    private int round;
    private boolean autoRun;

    CasesViewModel(Studio studio) {
        this.studio = studio;
        this.tracing = studio.work().latest();
        this.hooks = HookState.of(studio);
        Listeners.watch(List.of(studio.snapshot(), studio.runOptions().current()), this::follow);
    }

    /** Lets cases rerun automatically. Only a user's action calls this, because opening a project must run nothing. */
    void enableAutoRun() {
        autoRun = true;
    }

    /** Why cases wait for Run all; empty if they run by themselves. */
    String whyNoAutoRun() {
        return studio.runOptions().runners().isIsolated()
                ? ""
                : (studio.runOptions().isUnsandboxed() ? "Without the sandbox" : "With the network granted")
                        + ", a half-typed script could do harm, so cases run only when you ask.";
    }

    /** Runs the cases whose results are missing or stale, if automatic runs are allowed. */
    void runStale() {
        List<Trial> due = trials(row -> row.freshTrace().isEmpty());
        if (autoRun && whyNoAutoRun().isEmpty() && studio.isFresh() && !running.get() && !due.isEmpty()) {
            run(due, "");
        }
    }

    void runAll() {
        enableAutoRun();
        List<Trial> all = trials(row -> true);
        run(all, "Running " + Words.count(all.size(), "case"));
    }

    /** Cancels the run, and stops automatic runs until the user's next action. */
    void stop() {
        autoRun = false;
        cancelRun();
    }

    Optional<CaseRow> row(Path file) {
        return rows.get().stream().filter(row -> row.file().equals(file)).findFirst();
    }

    String summary() {
        List<CaseRow> all = rows.get();
        long passed = all.stream().filter(row -> row.result().passed()).count();
        return all.stream().allMatch(row -> row.trace() == null)
                ? Words.count(all.size(), "case")
                : passed + " of " + all.size() + (all.stream().anyMatch(CaseRow::stale) ? ", stale" : " cases ok");
    }

    /** Empty until every case has run. */
    List<Handler> uncovered() {
        return rows.get().isEmpty() || !rows.get().stream().allMatch(row -> row.isJudged() && !row.stale())
                ? List.of()
                : CaseResult.uncovered(
                        rows.get().stream().map(CaseRow::result).toList(),
                        studio.config().effective());
    }

    private void follow() {
        if (!hooks.equals(HookState.of(studio))) {
            hooks = HookState.of(studio);
            cancelRun();
            coverage.set(Coverage.NONE);
        }
        int before = rows.get().size();
        publish();
        results.keySet().retainAll(Set.copyOf(trials(row -> true)));
        if (rows.get().size() < before && !running.get()) {
            measureCoverage();
        }
    }

    private void publish() {
        rows.set(studio.snapshot().get().cases().stream()
                .map(one -> {
                    KnownResult ran =
                            one.saved() == null ? null : results.get(one.saved().trial());
                    boolean stale = ran != null && !ran.hooks().equals(hooks);
                    return new CaseRow(one, ran == null ? null : ran.trace(), stale);
                })
                .toList());
    }

    List<Trial> trials(Predicate<CaseRow> wanted) {
        return rows.get().stream()
                .filter(wanted)
                .flatMap(row -> row.saved().stream())
                .map(SavedCase::trial)
                .toList();
    }

    private void cancelRun() {
        round++;
        cancel.run();
        tracing.cancel();
        running.set(false);
    }

    private void run(List<Trial> trials, String title) {
        cancelRun();
        int mine = round;
        HookState ranOn = hooks;
        Configuration config = studio.config();
        HandlerRunner.Factory runners = studio.runOptions().runners();
        var finished = new AtomicBoolean();
        running.set(true);
        BiConsumer<Trial, Trace> onResult = (trial, trace) -> studio.work().onUi(() -> {
            if (mine == round) {
                results.put(trial, new KnownResult(trace, ranOn));
                publish();
            }
        });
        BackgroundJobs.Task<Boolean> job = () -> {
            new Bench(config, runners).runAll(trials, onResult);
            return true;
        };
        cancel = studio.work().start(title, job, finished::set, () -> {
            if (mine == round) {
                // Do not retry a run that was refused or cancelled.
                autoRun &= finished.get();
                running.set(false);
                measureCoverage();
                runStale();
            }
        });
    }

    private void measureCoverage() {
        Map<Trial, Trace> fresh = new HashMap<>();
        for (CaseRow row : rows.get()) {
            row.saved().ifPresent(saved -> row.freshTrace().ifPresent(trace -> fresh.put(saved.trial(), trace)));
        }
        Snapshot now = studio.snapshot().get();
        HandlerRunner.Factory runners = studio.runOptions().runners();
        if (runners.isIsolated() && !now.scripts().isEmpty() && fresh.keySet().containsAll(trials(row -> true))) {
            tracing.start(() -> Coverage.of(fresh, now.scripts(), now.config(), runners), coverage::set);
        }
    }
}
