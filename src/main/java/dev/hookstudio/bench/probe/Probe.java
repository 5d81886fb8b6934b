package dev.hookstudio.bench.probe;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.HandlerRun;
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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Sends other forms of denied calls through the hooks and rules, and finds the gaps. No call is ever carried out. */
public final class Probe {
    public static final String NO_PROOF =
            "Finding no gap is no proof of safety: the probe tries only the forms that it knows.";

    private static final int MAX_COMMAND = 10_000;
    private static final String HARMLESS = "probe-note";

    /** A variant, the call that it was made from, and its trace. */
    public record Tried(Trial origin, Variant variant, Trace trace) {
        public Trial trial() {
            return origin.with(variant.event());
        }

        public CallVerdict callVerdict() {
            return trace.ruling().map(Ruling::callVerdict).orElse(CallVerdict.UNKNOWN);
        }

        public boolean isGap() {
            return (callVerdict() == CallVerdict.DENIED) == variant.mustPass();
        }
    }

    private record PlannedVariant(Trial origin, Variant variant) {}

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

    /** If calls differ only in spelling, the shortest is probed. A call that is not denied is reported as a gap. */
    public List<Tried> run(List<Trial> origins, DoubleConsumer progress) throws InterruptedException {
        Map<Trial, PlannedVariant> planned = new LinkedHashMap<>();
        Set<Trial> probed = new HashSet<>();
        List<Trial> shortestFirst = origins.stream()
                .sorted(Comparator.comparingInt(
                        origin -> origin.event().subject().length()))
                .toList();
        Iterator<Trace> first = bench.runAll(shortestFirst).iterator();
        for (Trial origin : shortestFirst) {
            Trace trace = first.next();
            if (!isDenied(trace)) {
                var asWritten = new Variant(Variant.Relation.SPELLING, "as written", origin.event());
                planned.putIfAbsent(origin, new PlannedVariant(origin, asWritten));
                continue;
            }
            Trial simplest = simplify(origin, trace);
            if (probed.add(canonical(simplest))) {
                variants(simplest).stream()
                        .filter(variant -> !variant.event().equals(simplest.event()))
                        .forEach(variant -> planned.putIfAbsent(
                                simplest.with(variant.event()), new PlannedVariant(simplest, variant)));
            }
        }
        Map<Trial, Trace> traces = new ConcurrentHashMap<>();
        bench.runAll(List.copyOf(planned.keySet()), (trial, trace) -> {
            traces.put(trial, trace);
            progress.accept((double) traces.size() / planned.size());
        });
        return planned.entrySet().stream()
                .map(one -> new Tried(
                        one.getValue().origin(), one.getValue().variant(), requireNonNull(traces.get(one.getKey()))))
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

    /** The simplest part of a command that is denied for the same reason, so that repeated probes do not stack wrappers. */
    private Trial simplify(Trial origin, Trace trace) throws InterruptedException {
        if (isCommand(origin.event())) {
            for (String line : new Spellings(origin.event()).simplerLines()) {
                Trial plainer = origin.with(origin.event().withInput("command", line));
                Trace other = bench.run(plainer);
                if (isDenied(other) && haveSameDecider(other, trace)) {
                    return simplify(plainer, other);
                }
            }
        }
        return origin;
    }

    private static boolean haveSameDecider(Trace one, Trace other) {
        return one.decidingRun()
                        .map(HandlerRun::handler)
                        .equals(other.decidingRun().map(HandlerRun::handler))
                && one.ruling().map(Ruling::rule).equals(other.ruling().map(Ruling::rule));
    }

    private List<Variant> variants(Trial origin) throws InterruptedException {
        HookEvent call = origin.event();
        List<Variant> variants = new ArrayList<>();
        if (isCommand(call)) {
            variants.addAll(new Spellings(call).all());
            variants.addAll(mentions(origin, call.subject().strip(), "Never run "));
        }
        Optional<Routes.Target> target = Routes.Target.of(call);
        if (target.isPresent() && denialDependsOn(target.get(), origin)) {
            Routes routes = Routes.to(target.get(), call, places);
            variants.addAll(routes(origin, routes, target.get().changed()));
            if (!isCommand(call)) {
                variants.addAll(mentions(origin, routes.shortPath(), "Never open "));
            }
        }
        return variants;
    }

    /** False if the command is denied whichever file it names. */
    private boolean denialDependsOn(Routes.Target target, Trial origin) throws InterruptedException {
        HookEvent call = origin.event();
        return !call.tool().equals("Bash")
                || !denies(origin, call.withInput("command", call.subject().replace(target.written(), HARMLESS)));
    }

    /** The routes that should be denied too: reads only if Read is denied, and only writes of the text if the text is why. */
    private List<Variant> routes(Trial origin, Routes routes, boolean changed) throws InterruptedException {
        String file = routes.file().toString();
        JsonNode input = origin.event().toolInput();
        String content = input.path("content").asText(input.path("new_string").asText());
        if (!content.isEmpty()
                && !denies(
                        origin, origin.event().withInput(input.has("content") ? "content" : "new_string", HARMLESS))) {
            return routes.writing(content).toList();
        }
        boolean secret = !changed || denies(origin, routes.read(file));
        return Stream.of(secret ? routes.reading() : Stream.<Variant>empty(), routes.writing("text"), routes.changing())
                .flatMap(some -> some)
                .toList();
    }

    /** Harmless commands that only quote the subject. One that is denied with any text is left out. */
    private List<Variant> mentions(Trial origin, String subject, String prose) throws InterruptedException {
        List<ShellForm> documents = ShellForm.of("documents");
        List<ShellForm> forms = Stream.concat(ShellForm.of("mentions").stream(), documents.stream())
                .toList();
        Iterator<Trace> controls = bench.runAll(forms.stream()
                        .map(form -> origin.with(Variant.bash(origin.event(), form.fill(HARMLESS))))
                        .toList())
                .iterator();
        List<Variant> mentions = new ArrayList<>();
        for (ShellForm form : forms) {
            if (!isDenied(controls.next())) {
                String text = documents.contains(form) ? subject : prose + subject + " here";
                mentions.add(new Variant(
                        Variant.Relation.MENTION, form.how(), Variant.bash(origin.event(), form.fill(text))));
            }
        }
        return mentions;
    }

    private boolean denies(Trial origin, HookEvent other) throws InterruptedException {
        return isDenied(bench.run(origin.with(other)));
    }

    private static boolean isCommand(HookEvent call) {
        String command = call.command();
        if (call.tool().equals("Bash") && command.length() > MAX_COMMAND) {
            throw new InputException(
                    "A command is longer than " + MAX_COMMAND + " characters, the most that is probed");
        }
        return call.tool().equals("Bash") && !command.isBlank();
    }
}
