package dev.hookstudio.ui.bench;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.match.Match;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.Places;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Listeners;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The bench's input and the result of running it. */
final class BenchViewModel {

    /** A finished run, its outcome in each permission mode, and the state of the hooks that it ran on. */
    record BenchRun(
            Trial trial, Trace trace, Map<PermissionMode, Trace> modes, Optional<Trace> nextStop, HookState hooks) {}

    final BenchInput input;
    final ObjectProperty<@Nullable BenchRun> result = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable CaseFile> openCase = new SimpleObjectProperty<>();
    final BooleanProperty running = new SimpleBooleanProperty();

    /** Incremented when the whole input is replaced, so that forms are rebuilt. */
    final IntegerProperty loads = new SimpleIntegerProperty();

    private final Studio studio;
    private final List<Invocation> live = new CopyOnWriteArrayList<>();
    private Runnable cancel = () -> {};

    /** Loads an input or a result in the background. Any edit to the input cancels it. */
    private final BackgroundJobs.LatestJob loadJob;

    BenchViewModel(Studio studio) {
        this.studio = studio;
        this.input = new BenchInput(studio.places());
        this.loadJob = studio.work().latest();

        sample(Catalogue.get("PreToolUse"), "Bash");
        Listeners.onChange(input.parts(), loadJob::cancel);
        studio.snapshot().subscribe((old, now) -> reread());
        studio.config().handlers().stream()
                .filter(Handler::isActive)
                .min(Comparator.comparing((Handler handler) -> !handler.event().equals("PreToolUse"))
                        .thenComparing(handler -> !handler.matcher().equals("Bash")))
                .ifPresent(this::test);
    }

    /** Loads a sample input for the handler, unless the current input is as good. */
    void test(Handler handler) {
        Optional<Trial> current = input.problem().isEmpty() ? Optional.of(input.trial()) : Optional.empty();
        Places places = studio.places();
        Predicate<Trial> better = sample -> current.isEmpty() || !isAsGood(current.get(), sample, handler, places);
        loadJob.start(
                () -> Optional.of(Trial.reaching(handler, places)).filter(better),
                found -> found.ifPresent(this::load));
    }

    /** Opens a case, with the trace that the list has for it, if any. */
    void open(CaseFile opened, Optional<Trace> known) {
        if (opened.saved() == null) {
            loadJob.cancel();
            cancel();
            result.set(null);
            openCase.set(opened);
        } else {
            replace(opened.saved().trial(), opened);
            known.ifPresent(this::showKnown);
        }
    }

    /** Shows the list's result for the open case, unless the user has edited the input. */
    void showKnown(Trace trace) {
        BenchRun last = result.get();
        if (running.get()
                || !inputIsOpenCase()
                || (last != null && !isStale() && last.trace().equals(trace))) {
            return;
        }
        Trial trial = input.trial();
        HookState hooks = HookState.of(studio);
        Configuration config = studio.config();
        HandlerRunner.Factory runners = studio.runOptions().runners();
        loadJob.start(
                () -> new BenchRun(
                        trial, trace, new Bench(config, runners).inEveryMode(trial, trace), Optional.empty(), hooks),
                result::set);
    }

    Optional<SavedCase> savedCase() {
        return Optional.ofNullable(openCase.get()).map(CaseFile::saved);
    }

    private boolean inputIsOpenCase() {
        return input.problem().isEmpty() && savedCase().map(SavedCase::trial).equals(Optional.of(input.trial()));
    }

    /** Runs the event with a real model, through the given program, and remembers that program. */
    void askModel(String program) {
        Preferences preferences = studio.services().preferences();
        BackgroundJobs.Task<Path> remember = () -> {
            preferences.set(Preferences.CLAUDE_PROGRAM, TextNode.valueOf(program));
            return Path.of(program).toAbsolutePath();
        };
        studio.work().start("Remembering the program", remember, path -> run(null, path));
    }

    void recallProgram(Consumer<String> then) {
        Preferences preferences = studio.services().preferences();
        studio.work()
                .start(
                        "Reading the preferences",
                        () -> preferences.get(Preferences.CLAUDE_PROGRAM).asText(),
                        then);
    }

    void sample(EventSpec spec, String tool) {
        HookEvent event =
                Trial.inMode(Catalogue.sample(spec, tool, studio.places().project()), input.mode());
        load(new Trial(event, input.skills.get(), Map.of(), input.answers.get()));
    }

    /** Runs the hooks again in another mode, since a script may read it. */
    void runIn(PermissionMode mode) {
        if (!running.get() && studio.attempt(input::trial)) {
            input.setMode(mode.id());
            loads.set(loads.get() + 1);
            run(null, null);
        }
    }

    void load(Trial trial) {
        replace(trial, null);
    }

    private void replace(Trial trial, @Nullable CaseFile from) {
        loadJob.cancel();
        cancel();
        result.set(null);
        openCase.set(from);
        input.replace(trial);
        loads.set(loads.get() + 1);
    }

    boolean isStale() {
        BenchRun last = result.get();
        return last != null
                && !(input.problem().isEmpty()
                        && last.trial().equals(input.trial())
                        && last.hooks().equals(HookState.of(studio)));
    }

    /** The handlers that are running now. */
    List<Invocation> live() {
        return List.copyOf(live);
    }

    /** Runs the event, or one handler alone. A real model is asked only through the program given here. */
    void run(@Nullable Handler alone, @Nullable Path modelProgram) {
        if (running.get() || !studio.attempt(this::readTypedKind)) {
            return;
        }
        Trial trial = input.trial();
        loadJob.cancel();
        HookState hooks = HookState.of(studio);
        Overlay drafts = studio.drafts().overlay();
        HandlerRunner.Factory runners = watched(studio.runOptions().runners(modelProgram));
        boolean repeatable =
                alone == null && studio.runOptions().runners(modelProgram).isIsolated();
        running.set(true);
        BackgroundJobs.Task<BenchRun> job = () -> {
            var bench = new Bench(Configuration.load(studio.places(), drafts), runners);
            Trace trace = alone == null ? bench.run(trial) : bench.runAlone(trial, alone);
            Map<PermissionMode, Trace> modes = alone == null ? bench.inEveryMode(trial, trace) : Map.of();
            Optional<Trace> nextStop = repeatable ? bench.nextStop(trial, trace) : Optional.empty();
            return new BenchRun(trial, trace, modes, nextStop, hooks);
        };
        cancel = studio.work().start("Running " + trial.event().title(), job, result::set, () -> running.set(false));
    }

    /** What was typed as a Bash command may be another tool's call, as in {@code Read(.env)}, or an event as JSON. */
    private void readTypedKind() {
        Trial now = input.trial();
        String line = now.event().command().strip();
        if (now.event().title().equals("PreToolUse Bash") && !inputIsOpenCase() && CallLines.namesItsKind(line)) {
            HookEvent meant = CallLines.readOne(line, studio.places());
            load(now.with(meant.mode().isEmpty() ? Trial.inMode(meant, input.mode()) : meant));
        }
    }

    void cancel() {
        cancel.run();
    }

    /** Reloads the open case when its file changes, unless the user has edited the input. */
    private void reread() {
        CaseFile opened = openCase.get();
        if (opened == null) {
            return;
        }
        CaseFile now = studio.snapshot().get().cases().stream()
                .filter(one -> one.file().equals(opened.file()))
                .findFirst()
                .orElse(null);
        SavedCase saved = now == null ? null : now.saved();
        if (saved != null && inputIsOpenCase() && !saved.trial().equals(input.trial())) {
            replace(saved.trial(), now);
        } else if (!opened.equals(now)) {
            openCase.set(now);
        }
    }

    /** A sample can miss the handler's "if" rule too, and is then no better than the user's input for the same event. */
    private static boolean isAsGood(Trial mine, Trial sample, Handler handler, Places places) {
        boolean sameKind = mine.event().title().equals(sample.event().title())
                && mine.skills().containsAll(sample.skills())
                && mine.event().agentType().equals(sample.event().agentType());
        return reaches(mine, handler, places) || (sameKind && !reaches(sample, handler, places));
    }

    /** The handler is planned alone, so that a copy of it in another layer does not hide it. */
    private static boolean reaches(Trial trial, Handler handler, Places places) {
        return new Planner(EffectiveConfig.of(places, List.of(handler)))
                .plan(trial.event(), Session.withSkills(trial.skills())).stream()
                        .anyMatch(candidate -> candidate.match().kind() != Match.Answer.MISS);
    }

    private HandlerRunner.Factory watched(HandlerRunner.Factory runners) {
        return stage -> new HandlerRunner() {
            private final HandlerRunner runner = runners.open(stage);

            @Override
            public Execution run(Invocation invocation) throws InterruptedException {
                live.add(invocation);
                try {
                    return runner.run(invocation);
                } finally {
                    live.remove(invocation);
                }
            }

            @Override
            public void close() {
                runner.close();
            }
        };
    }
}
