package dev.hookstudio.lint;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The faults that show only when handlers run. It keeps one count for each handler and rule, however many traces it gets. */
public final class RunFindings {
    /** Fewer approvals than this say nothing about a handler's habits. */
    private static final int MIN_CALLS = 10;

    private static final double NEARLY_ALL = 0.9;

    private record Place(Path file, Pointer pointer) {}

    private static final class Tally {
        private final Handler handler;
        private final Map<Rule, RunFault> first = new EnumMap<>(Rule.class);
        private final Map<Rule, Long> counts = new EnumMap<>(Rule.class);
        private long runs;
        private long approvals;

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
                count(run, trace.event(), RunFault.all(run, trace));
            }
        }
    }

    private synchronized void count(HandlerRun run, HookEvent event, List<RunFault> faults) {
        Handler handler = run.handler();
        Tally tally = tallies.computeIfAbsent(
                new Place(handler.source().file(), handler.pointer()), place -> new Tally(handler));
        tally.runs++;
        // A handler that is asked about chosen calls only, or about reading, may well approve them all.
        tally.approvals += run.decision() == Decision.ALLOW
                        && handler.text("if").isEmpty()
                        && !event.tool().matches("|Read|Glob|Grep")
                ? 1
                : 0;
        for (RunFault fault : faults) {
            tally.first.putIfAbsent(fault.rule(), fault);
            tally.counts.merge(fault.rule(), 1L, Long::sum);
        }
    }

    public synchronized List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        for (Tally tally : tallies.values()) {
            tally.first.forEach(
                    (rule, fault) -> findings.add(finding(tally, fault, tally.counts.getOrDefault(rule, 0L))));
            if (tally.runs >= MIN_CALLS && tally.approvals >= tally.runs * NEARLY_ALL) {
                findings.add(finding(
                        tally,
                        new RunFault(
                                Rule.BLANKET_ALLOW,
                                Severity.WARNING,
                                "Nearly every call runs without the user being asked: the handler answers allow. With no objection, print nothing and exit 0."),
                        tally.approvals));
            }
        }
        findings.sort(Comparator.comparing(Finding::file).thenComparingInt(Finding::line));
        return findings;
    }

    private static Finding finding(Tally tally, RunFault fault, long count) {
        Handler handler = tally.handler;
        String seen = tally.runs == 1
                ? ""
                : String.format(Locale.ROOT, " Seen in %,d of %s.", count, Words.count(tally.runs, "run"));
        return new Finding(
                fault.rule(),
                fault.severity(),
                handler.source().file(),
                handler.span(),
                handler.line(),
                1,
                fault.message() + seen,
                handler,
                null);
    }
}
