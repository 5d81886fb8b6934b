package dev.hookstudio.ui.common;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.HookFile;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Rule;
import dev.hookstudio.lint.RunFindings;
import dev.hookstudio.model.Fate;
import dev.hookstudio.model.Handler;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Diffs;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.Work;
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
    private static final Set<Rule> CANNOT_START = Set.of(
            Rule.SCRIPT_MISSING,
            Rule.SCRIPT_NOT_EXECUTABLE,
            Rule.SCRIPT_CRLF,
            Rule.PROGRAM_MISSING,
            Rule.UNQUOTED_PLACEHOLDER,
            Rule.BACKSLASH_PATH);

    /** What takes time to say of a trace. The rewrite is the diff of the tool's input; null if no handler gave one. */
    record Remarks(List<Finding> findings, @Nullable String rewrite) {
        static final Remarks NONE = new Remarks(List.of(), null);
    }

    final ObjectProperty<@Nullable Trace> trace = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable HandlerRun> selected = new SimpleObjectProperty<>();
    final ObjectProperty<Remarks> remarks = new SimpleObjectProperty<>(Remarks.NONE);

    private final Studio studio;
    private final BooleanSupplier onScreen;
    private final Work.Latest remarking;
    private @Nullable Handler lead;
    private boolean picked;

    TraceViewModel(Studio studio, BooleanSupplier onScreen) {
        this.studio = studio;
        this.onScreen = onScreen;
        this.remarking = studio.work().latest();
    }

    /** The lead is the handler that matters most, if the trace itself cannot tell. It may be of an older version. */
    void show(Trace shown, @Nullable Handler leading) {
        Trace before = trace.get();
        HandlerRun chosen = selected.get();
        List<Handler> handlers =
                shown.allRuns().stream().map(HandlerRun::handler).toList();
        // Running the same input again leaves the user on the row that they chose.
        Optional<Handler> kept =
                picked && before != null && chosen != null && before.event().equals(shown.event())
                        ? counterpart(chosen.handler(), handlers)
                        : Optional.empty();
        picked = kept.isPresent();
        lead = leading;
        remarks.set(Remarks.NONE);
        trace.set(shown);
        select(kept.or(() -> Optional.ofNullable(leading).flatMap(handler -> counterpart(handler, handlers)))
                .map(handler -> shown.allRuns().get(handlers.indexOf(handler)))
                .or(shown::lastWord)
                .or(() -> Optional.ofNullable(shown.decider()))
                .or(() -> shown.allRuns().stream().min(Comparator.comparingInt(TraceViewModel::rank)))
                .orElse(null));
        Snapshot snapshot = studio.snapshot().get();
        remarking.start(() -> new Remarks(findings(shown, snapshot), rewrite(shown)), remarks::set);
        if (onScreen.getAsBoolean()) {
            studio.shownTrace().set(shown);
        }
    }

    void clear() {
        remarking.cancel();
        picked = false;
        lead = null;
        trace.set(null);
        selected.set(null);
        remarks.set(Remarks.NONE);
    }

    /** The user's own choice of a row. */
    void pick(HandlerRun run) {
        picked = true;
        select(run);
    }

    boolean isPicked() {
        return picked;
    }

    /** Claude always learns that a call was denied, even if no handler has a word for it. */
    static List<String> claudeSees(Trace shown) {
        Stream<String> denial = shown.ruling().stream()
                .filter(ruling -> ruling.fate() == Fate.DENIED)
                .filter(ruling ->
                        ruling.by() != Ruling.Authority.HOOK || shown.toClaude().isEmpty())
                .map(ruling -> "Claude Code's own notice that the call was denied");
        return Stream.concat(denial, shown.toClaude().stream()).toList();
    }

    Optional<FailureSite> failure(HandlerRun run) {
        return FailureSite.of(run, studio.snapshot().get().calledBy(run.handler()), studio.places());
    }

    /** Opens the lead's entry, the line at which the selected handler failed, or its entry. False if there is no handler. */
    boolean openSource(BiConsumer<Path, Integer> open) {
        HandlerRun run = selected.get();
        if (lead != null && !picked) {
            openEntry(lead, open);
        } else if (run != null) {
            failure(run)
                    .ifPresentOrElse(
                            site -> open.accept(site.script(), site.line()), () -> openEntry(run.handler(), open));
        }
        return run != null || lead != null;
    }

    /** Opens the place where a handler stands today. */
    void openEntry(Handler handler, BiConsumer<Path, Integer> open) {
        Snapshot now = studio.snapshot().get();
        Optional<Handler> today = counterpart(handler, now.config().handlers());
        if (today.isPresent()) {
            studio.select(today.get());
            open.accept(today.get().source().file(), today.get().line());
            return;
        }
        Path file = handler.source().file();
        boolean off = counterpart(handler, now.parkedHandlers()).isPresent();
        studio.tell(handler.title() + (off ? " is switched off. It stood" : " is gone. It stood") + " at "
                + studio.places().show(file) + ":" + handler.line() + ".");
        if (now.config().file(file).filter(HookFile::exists).isPresent()) {
            open.accept(file, 1);
        }
    }

    /** Applies the fix that Problems has now, since the files may have changed after the run. */
    void fix(Finding shown) {
        Snapshot now = studio.snapshot().get();
        findingsOn(requireNonNull(shown.handler()), now)
                .filter(finding -> finding.rule() == shown.rule())
                .map(Finding::fix)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresentOrElse(
                        fix -> studio.editInBackground(
                                fix.change(),
                                () -> studio.tell("Fixed in a draft. Run again to try it, and save to keep it.")),
                        () -> studio.tell("That is fixed already. Run again."));
    }

    private void select(@Nullable HandlerRun run) {
        selected.set(run);
        if (run != null && onScreen.getAsBoolean()) {
            counterpart(run.handler(), studio.config().handlers()).ifPresent(studio::select);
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

    /** For a handler that could not start, the cause that lint knows takes the place of advice on failing. */
    private static List<Finding> findings(Trace shown, Snapshot snapshot) {
        List<Finding> seen = new ArrayList<>(RunFindings.of(shown));
        List<Finding> causes = new ArrayList<>();
        for (HandlerRun run : shown.allRuns()) {
            boolean unstarted = run.execution() != null
                    && (run.execution().ending() == Execution.Ending.FAILED
                            || run.exitedWith(126)
                            || run.exitedWith(127));
            if (unstarted
                    && causes.addAll(findingsOn(run.handler(), snapshot)
                            .filter(finding -> CANNOT_START.contains(finding.rule()))
                            .toList())) {
                seen.removeIf(finding ->
                        finding.rule() == Rule.GUARD_FAILED && run.handler().equals(finding.handler()));
            }
        }
        return Stream.concat(causes.stream(), seen.stream()).toList();
    }

    private static Stream<Finding> findingsOn(Handler handler, Snapshot snapshot) {
        return counterpart(handler, snapshot.config().handlers()).map(snapshot::findingsOn).orElse(List.of()).stream();
    }

    private static @Nullable String rewrite(Trace shown) {
        return shown.updatedInput() == null
                ? null
                : Diffs.unified(Json.pretty(shown.event().toolInput()), Json.pretty(shown.updatedInput()));
    }

    /** The same handler in another version. Its place alone proves nothing: a neighbour moves up when it is removed. */
    private static Optional<Handler> counterpart(Handler handler, List<Handler> others) {
        Predicate<Handler> same = other -> other.identity().equals(handler.identity());
        Predicate<Handler> sameFile =
                other -> other.source().file().equals(handler.source().file());
        Predicate<Handler> sameEvent = other -> other.event().equals(handler.event());
        Predicate<Handler> sameName = other -> other.name().equals(handler.name());
        return Stream.of(
                        same.and(handler::standsAt),
                        same.and(sameFile).and(sameEvent),
                        sameFile.and(sameEvent).and(sameName),
                        same.and(sameEvent),
                        same.and(sameFile))
                .flatMap(test -> others.stream().filter(test).limit(1))
                .findFirst();
    }
}
