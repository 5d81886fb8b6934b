package dev.hookstudio.lint;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The faults that show only when handlers run. Keeps one count for each handler and check, however many traces it gets. */
public final class RunFindings {
    private record Place(Path file, Pointer pointer) {}

    private static final class Tally {
        private final Handler handler;
        private final Map<Check, String> firstMessages = new HashMap<>();
        private final Map<Check, Long> counts = new HashMap<>();
        private long runs;

        Tally(Handler handler) {
            this.handler = handler;
        }
    }

    private final Map<Place, Tally> tallies = new LinkedHashMap<>();

    public static List<Finding> of(Trace trace) {
        var findings = new RunFindings();
        findings.add(trace);
        return findings.findings();
    }

    public void add(Trace trace) {
        for (HandlerRun run : trace.runs()) {
            if (run.status() == HandlerRun.Status.RAN) {
                count(FinishedRun.of(run, trace));
            }
        }
    }

    private synchronized void count(FinishedRun run) {
        Handler handler = run.handlerRun().handler();
        Tally tally = tallies.computeIfAbsent(
                new Place(handler.source().file(), handler.pointer()), place -> new Tally(handler));
        tally.runs++;
        for (Check check : Checks.ALL) {
            check.matchRun(run).ifPresent(message -> {
                tally.firstMessages.putIfAbsent(check, message);
                tally.counts.merge(check, 1L, Long::sum);
            });
        }
    }

    public synchronized List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        for (Tally tally : tallies.values()) {
            for (Check check : Checks.ALL) {
                long count = tally.counts.getOrDefault(check, 0L);
                if (count > 0 && check.isFrequentEnough(count, tally.runs)) {
                    findings.add(finding(tally, check, count));
                }
            }
        }
        findings.sort(Comparator.comparing(Finding::file).thenComparingInt(Finding::line));
        return findings;
    }

    private static Finding finding(Tally tally, Check check, long count) {
        Handler handler = tally.handler;
        String seen = tally.runs == 1
                ? ""
                : String.format(Locale.ROOT, " Seen in %,d of %s.", count, Words.count(tally.runs, "run"));
        return new Finding(
                check,
                check.info().severity(),
                handler.source().file(),
                handler.span(),
                handler.line(),
                1,
                tally.firstMessages.get(check) + seen,
                handler,
                null);
    }
}
