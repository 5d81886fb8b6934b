package dev.hookstudio.bench.cases;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Handler;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The result of running one case.
 *
 * @param trace null if the case could not be read; the error then says why
 */
public record CaseResult(
        Path file, String name, @Nullable Trace trace, List<Expectation.Mismatch> mismatches, String error) {
    /** Runs the cases. {@code fallback} supplies the answers that a case does not have. */
    public static List<CaseResult> run(List<CaseFile> cases, Bench bench, CannedAnswers fallback)
            throws InterruptedException {
        Iterator<Trace> traces = bench.runAll(cases.stream()
                        .flatMap(one -> one.readable().stream())
                        .map(saved -> saved.trial().answeredBy(fallback))
                        .toList())
                .iterator();
        return cases.stream()
                .map(one -> of(one, one.saved() == null ? null : traces.next()))
                .toList();
    }

    public static CaseResult of(CaseFile one, @Nullable Trace trace) {
        return one.saved() == null || trace == null
                ? new CaseResult(one.file(), one.name(), null, List.of(), one.problem())
                : new CaseResult(
                        one.file(), one.name(), trace, one.saved().expect().check(trace), "");
    }

    /** The handlers that could run, and that none of these cases ran. */
    public static List<Handler> uncovered(List<CaseResult> results, EffectiveConfig config) {
        List<Handler> ran = results.stream()
                .map(CaseResult::trace)
                .filter(Objects::nonNull)
                .flatMap(trace -> trace.allRuns().stream())
                .filter(HandlerRun::isChosen)
                .map(HandlerRun::handler)
                .toList();
        var planner = new Planner(config);
        return config.handlers().stream()
                .filter(handler ->
                        planner.whyNeverRuns(handler).isEmpty() && ran.stream().noneMatch(handler::hasSamePosition))
                .toList();
    }

    public boolean passed() {
        return trace != null && mismatches.isEmpty();
    }

    /** Why it failed, a line for each reason. */
    public List<String> reasons() {
        return trace == null
                ? List.of(error)
                : mismatches.stream().map(Expectation.Mismatch::text).toList();
    }
}
