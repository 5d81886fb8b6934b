package dev.hookstudio.ui.common.trace;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Outcome;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.RunFindings;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Handler;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Diffs;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** A trace on screen: its selected handler, what is wrong with its handlers, and where F4 leads. It has no widgets. */
final class TraceViewModel {
    /** The faults that keep a shell from starting a program, which it reports as exit 126 or 127. */
    private static final Set<String> CANNOT_START = Set.of(
            "script-missing",
            "script-not-executable",
            "script-crlf",
            "program-missing",
            "unquoted-placeholder",
            "backslash-path");

    /** Details that are computed in the background. The rewrite is a diff of the tool's input; null if there is none. */
    record TraceNotes(List<Finding> findings, @Nullable String rewrite) {
        static final TraceNotes NONE = new TraceNotes(List.of(), null);
    }

    final ObjectProperty<@Nullable Trace> trace = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable HandlerRun> selected = new SimpleObjectProperty<>();
    final ObjectProperty<TraceNotes> notes = new SimpleObjectProperty<>(TraceNotes.NONE);

    private final Studio studio;
    private final BooleanSupplier onScreen;
    private final BackgroundJobs.LatestJob notesJob;
    private @Nullable Handler preferred;
    private boolean picked;

    TraceViewModel(Studio studio, BooleanSupplier onScreen) {
        this.studio = studio;
        this.onScreen = onScreen;
        this.notesJob = studio.work().latest();
    }

    /** The preferred handler, if any, is selected first. It may come from an older version of the settings. */
    void show(Trace shown, @Nullable Handler toSelect) {
        Trace before = trace.get();
        HandlerRun chosen = selected.get();
        List<Handler> handlers =
                shown.allRuns().stream().map(HandlerRun::handler).toList();
        // Running the same input again leaves the user on the row that they chose.
        Optional<Handler> kept =
                picked && before != null && chosen != null && before.event().equals(shown.event())
                        ? findIn(chosen.handler(), handlers)
                        : Optional.empty();
        picked = kept.isPresent();
        preferred = toSelect;
        notes.set(TraceNotes.NONE);
        trace.set(shown);
        select(kept.or(() -> Optional.ofNullable(toSelect).flatMap(handler -> findIn(handler, handlers)))
                .map(handler -> shown.allRuns().get(handlers.indexOf(handler)))
                .or(shown::decidingRun)
                .or(() -> Optional.ofNullable(shown.decider()))
                .or(() -> shown.allRuns().stream().min(Comparator.comparingInt(TraceViewModel::rank)))
                .orElse(null));
        Snapshot snapshot = studio.snapshot().get();
        notesJob.start(() -> new TraceNotes(findings(shown, snapshot), rewrite(shown)), notes::set);
        if (onScreen.getAsBoolean()) {
            studio.shownTrace().set(shown);
        }
    }

    void clear() {
        notesJob.cancel();
        picked = false;
        preferred = null;
        trace.set(null);
        selected.set(null);
        notes.set(TraceNotes.NONE);
    }

    /** The user's own choice of a row. */
    void pick(HandlerRun run) {
        picked = true;
        select(run);
    }

    boolean isPicked() {
        return picked;
    }

    /** Whether the selected handler is the one that the caller asked for. */
    boolean isPreferred() {
        return preferred != null && !picked;
    }

    /** The start of the verdict, which is set in large type: what becomes of a call, without what else happened. */
    static String headline(Trace shown) {
        String verdict = shown.verdict();
        String call =
                shown.outcome() instanceof Outcome.OfCall ofCall ? OutcomeText.describeCall(shown, ofCall) : verdict;
        return verdict.startsWith(call) ? call : verdict;
    }

    /** Claude is always told that a call was denied, even if no handler gave a reason. */
    static List<String> claudeSees(Trace shown) {
        Stream<String> denial = shown.ruling().stream()
                .filter(ruling -> ruling.callVerdict() == CallVerdict.DENIED)
                .filter(ruling ->
                        ruling.by() != Ruling.Authority.HOOK || shown.toClaude().isEmpty())
                .map(ruling -> "Claude Code's own notice that the call was denied");
        return Stream.concat(denial, shown.toClaude().stream()).toList();
    }

    Optional<FailureSite> failure(HandlerRun run) {
        return FailureSite.of(run, studio.snapshot().get().calledBy(run.handler()), studio.places());
    }

    /** The script that the handler starts, if it starts one. */
    Optional<Path> script(HandlerRun run) {
        return studio.snapshot().get().calledBy(run.handler()).stream().findFirst();
    }

    /** Opens the preferred handler, else the selected one's failing line or source. False if there is no handler. */
    boolean openSource(BiConsumer<Path, Integer> open) {
        HandlerRun run = selected.get();
        if (preferred != null && !picked) {
            openEntry(preferred, open);
        } else if (run != null) {
            failure(run)
                    .ifPresentOrElse(
                            site -> open.accept(site.script(), site.line()), () -> openEntry(run.handler(), open));
        }
        return run != null || preferred != null;
    }

    /** Opens a handler's current source, or says that it is gone. */
    void openEntry(Handler handler, BiConsumer<Path, Integer> open) {
        Snapshot now = studio.snapshot().get();
        Optional<Handler> today = findIn(handler, now.config().handlers());
        if (today.isPresent()) {
            studio.selection().select(today.get());
            open.accept(today.get().source().file(), today.get().line());
            return;
        }
        Path file = handler.source().file();
        boolean off = findIn(handler, now.parkedHandlers()).isPresent();
        studio.tell(handler.title() + (off ? " is switched off. It stood" : " is gone. It stood") + " at "
                + studio.places().show(file) + ":" + handler.line() + ".");
        if (now.config().file(file).filter(HookFile::exists).isPresent()) {
            open.accept(file, 1);
        }
    }

    /** Applies the fix that Problems has now, since the files may have changed after the run. */
    void fix(Finding shown) {
        Snapshot now = studio.snapshot().get();
        Runnable done = () -> studio.tell("Fixed in a draft. Run again to try it, and save to keep it.");
        findingsOn(requireNonNull(shown.handler()), now)
                .filter(finding -> finding.id().equals(shown.id()))
                .map(Finding::fix)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresentOrElse(
                        fix -> studio.editInBackground(fix.change(), done),
                        () -> studio.tell("That is fixed already. Run again."));
    }

    private void select(@Nullable HandlerRun run) {
        selected.set(run);
        if (run != null && onScreen.getAsBoolean()) {
            findIn(run.handler(), studio.config().handlers()).ifPresent(studio.selection()::select);
        }
    }

    private static int rank(HandlerRun run) {
        return run.failed()
                ? 0
                : switch (run.status()) {
                    case UNANSWERED -> 1;
                    case RAN -> 2;
                    case SKIPPED -> 3;
                };
    }

    /** If a handler could not start, shows the cause that lint found instead of the general finding about failing guards. */
    private static List<Finding> findings(Trace shown, Snapshot snapshot) {
        List<Finding> seen = new ArrayList<>(RunFindings.of(shown));
        if (shown.isBlocked()) {
            // Nothing got through, and the failed handler has a line of its own.
            seen.removeIf(finding -> finding.id().equals("guard-failed"));
        }
        List<Finding> causes = new ArrayList<>();
        for (HandlerRun run : shown.allRuns()) {
            boolean unstarted = run.execution() != null
                    && (run.execution().ending() == Execution.Ending.FAILED
                            || run.exitedWith(126)
                            || run.exitedWith(127));
            if (unstarted
                    && causes.addAll(findingsOn(run.handler(), snapshot)
                            .filter(finding -> CANNOT_START.contains(finding.id()))
                            .toList())) {
                seen.removeIf(finding ->
                        finding.id().equals("guard-failed") && run.handler().equals(finding.handler()));
            }
        }
        return Stream.concat(causes.stream(), seen.stream()).toList();
    }

    private static Stream<Finding> findingsOn(Handler handler, Snapshot snapshot) {
        return findIn(handler, snapshot.config().handlers()).map(snapshot::findingsOn).orElse(List.of()).stream();
    }

    private static @Nullable String rewrite(Trace shown) {
        return shown.updatedInput() == null
                ? null
                : Diffs.unified(Json.pretty(shown.event().toolInput()), Json.pretty(shown.updatedInput()));
    }

    /** Finds a handler in another version of the settings. Position is not enough: removing a handler shifts the next one up. */
    private static Optional<Handler> findIn(Handler handler, List<Handler> others) {
        Predicate<Handler> same = other -> other.identity().equals(handler.identity());
        Predicate<Handler> sameFile =
                other -> other.source().file().equals(handler.source().file());
        Predicate<Handler> sameEvent = other -> other.event().equals(handler.event());
        Predicate<Handler> sameName = other -> other.name().equals(handler.name());
        return Stream.of(
                        same.and(handler::hasSamePosition),
                        same.and(sameFile).and(sameEvent),
                        sameFile.and(sameEvent).and(sameName),
                        same.and(sameEvent),
                        same.and(sameFile))
                .flatMap(test -> others.stream().filter(test).limit(1))
                .findFirst();
    }
}
