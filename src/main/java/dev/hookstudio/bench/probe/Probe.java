package dev.hookstudio.bench.probe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Sends other forms of denied calls through the hooks and rules, and finds the gaps. No call is ever carried out. */
public final class Probe {
    public static final String NO_PROOF =
            "Finding no gap is no proof of safety: the probe tries only the forms that it knows.";

    private static final int MAX_COMMAND = 10_000;

    /** A variant, the call that it was made from and what that guards, and its trace. */
    public record Tried(Trial origin, ProbeSubject subject, Variant variant, Trace trace) {
        public Trial trial() {
            return variant.trial(origin);
        }

        public CallVerdict callVerdict() {
            return trace.ruling().map(Ruling::callVerdict).orElse(CallVerdict.UNKNOWN);
        }

        public boolean isGap() {
            return (callVerdict() == CallVerdict.DENIED) == variant.mustPass();
        }
    }

    private final Bench bench;
    private final Places places;

    public Probe(Bench bench, Places places) {
        this.bench = bench;
        this.places = places;
    }

    /** The calls of the cases that expect a denial. */
    public static List<Trial> origins(Stream<SavedCase> cases) {
        return cases.filter(saved -> saved.expect().isDenial()
                        && saved.trial().event().name().equals("PreToolUse"))
                .map(SavedCase::trial)
                .toList();
    }

    public List<Tried> run(List<Trial> origins, DoubleConsumer progress) throws InterruptedException {
        return run(origins, progress, one -> {});
    }

    /**
     * If calls differ only in spelling, the shortest is probed. A call that is not denied is reported as a gap.
     *
     * @param arrived is given each result as soon as it is known, on any thread
     */
    public List<Tried> run(List<Trial> origins, DoubleConsumer progress, Consumer<Tried> arrived)
            throws InterruptedException {
        List<Trial> shortestFirst = origins.stream()
                .distinct()
                .sorted(Comparator.comparingInt(
                        origin -> origin.event().subject().length()))
                .toList();
        List<Trace> traces = bench.runAll(shortestFirst);
        List<Tried> all = new ArrayList<>();
        Set<Trial> probed = new HashSet<>();
        for (int index = 0; index < shortestFirst.size(); index++) {
            Trial origin = shortestFirst.get(index);
            Set<Trial> known = all.stream().map(Tried::trial).collect(toSet());
            if (isDenied(traces.get(index))) {
                var written = new Denial(bench, origin, traces.get(index));
                Denial denial = isCommand(origin.event()) ? written.simplest() : written;
                int finished = index;
                DoubleConsumer overall = share -> progress.accept((finished + share) / shortestFirst.size());
                if (probed.add(canonical(denial.trial()))) {
                    all.addAll(tryVariants(denial, known, overall, arrived));
                }
            } else if (!known.contains(origin)) {
                var subject = new ProbeSubject.CallSubject(CallLines.show(origin.event(), places));
                var asWritten = new Variant(GapCause.AS_WRITTEN, "as written", origin.event());
                var gap = new Tried(origin, subject, asWritten, traces.get(index));
                all.add(gap);
                arrived.accept(gap);
            }
        }
        return all;
    }

    private List<Tried> tryVariants(Denial denial, Set<Trial> known, DoubleConsumer progress, Consumer<Tried> arrived)
            throws InterruptedException {
        ProbePlan plan = ProbePlan.of(denial, places);
        Map<Trial, Variant> planned = new LinkedHashMap<>();
        plan.variants().forEach(variant -> planned.putIfAbsent(variant.trial(denial.trial()), variant));
        planned.keySet().removeIf(trial -> trial.equals(denial.trial()) || known.contains(trial));
        Map<Trial, Tried> results = new ConcurrentHashMap<>();
        bench.runAll(List.copyOf(planned.keySet()), (trial, trace) -> {
            var one = new Tried(denial.trial(), plan.subject(), requireNonNull(planned.get(trial)), trace);
            results.put(trial, one);
            arrived.accept(one);
            progress.accept((double) results.size() / planned.size());
        });
        return planned.keySet().stream()
                .map(trial -> requireNonNull(results.get(trial)))
                .toList();
    }

    private static Trial canonical(Trial trial) {
        HookEvent call = trial.event();
        return isCommand(call) ? trial.with(call.withInput("command", new Spellings(call).canonical())) : trial;
    }

    public static String headline(List<Tried> tried) {
        long gaps = tried.stream().filter(Tried::isGap).count();
        long unknown = tried.stream()
                .filter(one -> one.callVerdict() == CallVerdict.UNKNOWN)
                .count();
        return (gaps == 0 ? "No gap" : Words.count(gaps, "gap")) + " in " + Words.count(tried.size(), "form") + "."
                + (unknown == 0 ? "" : " The outcome of " + unknown + " is unknown.");
    }

    public static boolean isDenied(Trace trace) {
        return trace.ruling()
                .filter(ruling -> ruling.callVerdict() == CallVerdict.DENIED)
                .isPresent();
    }

    static boolean isCommand(HookEvent call) {
        String command = call.command();
        if (call.tool().equals("Bash") && command.length() > MAX_COMMAND) {
            throw new InputException(
                    "A command is longer than " + MAX_COMMAND + " characters, the most that is probed");
        }
        return call.tool().equals("Bash") && !command.isBlank();
    }
}
