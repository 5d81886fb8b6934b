package dev.hookstudio.bench.inspect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.inspect.ObservedActivity.Aspect;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Source;
import dev.hookstudio.script.HandlerFacts;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Tries handlers one by one, active or not, to see what they touch. Only commands are run: nothing is sent or asked. */
public final class Inspector {
    /** Caps a handler's own timeout, which may be ten minutes. */
    private static final int MAX_SECONDS = 10;

    private final Configuration config;
    private final Bench bench;
    private final Planner planner;
    private final ScriptReader scripts;

    public Inspector(Configuration config, HandlerRunner.Factory runners) {
        this.config = config;
        this.bench = new Bench(config, runners);
        this.planner = new Planner(config.effective());
        this.scripts = new ScriptReader(config.places(), this::text);
    }

    /**
     * Before each handler, {@code progress} gets the number that are done. An interrupt cancels.
     *
     * @param plugins the folders of the plugins whose other parts are to be listed
     */
    public Inspection inspect(List<Handler> handlers, Collection<Path> plugins, IntConsumer progress)
            throws InterruptedException {
        List<InspectionResult> found = new ArrayList<>();
        for (Handler handler : handlers) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            progress.accept(found.size());
            found.add(inspect(handler));
        }
        return Inspection.of(
                found,
                plugins.stream()
                        .flatMap(root -> PluginParts.in(root, config.view()).stream())
                        .toList());
    }

    /** The folders of the plugins that these handlers come from. */
    public static List<Path> pluginsOf(List<Handler> handlers) {
        return handlers.stream()
                .map(handler -> handler.source().plugin())
                .filter(Objects::nonNull)
                .map(Source.Plugin::root)
                .distinct()
                .toList();
    }

    private InspectionResult inspect(Handler handler) throws InterruptedException {
        List<String> notes = new ArrayList<>();
        planner.whyNeverRuns(handler).ifPresent(why -> notes.add("Not active now: " + why + "."));
        Optional<String> notRun = whyNotRun(handler);
        if (notRun.isEmpty()) {
            return run(handler, notes);
        }
        notes.add(notRun.get());
        ObservedActivity activity =
                handler.type() == HandlerType.HTTP ? ObservedActivity.ofHttp(handler) : new ObservedActivity(Map.of());
        return new InspectionResult(handler, List.of(), true, activity, UnseenActivity.NONE, notes);
    }

    private static Optional<String> whyNotRun(Handler handler) {
        return switch (handler.type()) {
            case HTTP ->
                Optional.of("The whole event would be posted to " + handler.text("url") + ". Nothing was sent.");
            case PROMPT ->
                Optional.of("The event would go to a model, on your account, with this prompt: "
                        + Words.brief(handler.target(), 300));
            case AGENT ->
                Optional.of(
                        "The event would go to an agent that can read your files, on your account, with this prompt: "
                                + Words.brief(handler.target(), 300));
            case MCP_TOOL -> {
                JsonNode input = handler.fields().path("input");
                String arguments = input.isMissingNode() ? "" : " with " + Words.brief(Json.compact(input), 300);
                yield Optional.of("The tool " + handler.text("tool") + " of the MCP server " + handler.text("server")
                        + " would be called" + arguments + ". No server was started.");
            }
            case COMMAND ->
                Catalogue.find(handler.firesOn()).isEmpty()
                        ? Optional.of("It was not run: there is no input for its event.")
                        : !handler.fields().path("command").isTextual()
                                ? Optional.of("It was not run: it has no command.")
                                : Optional.empty();
        };
    }

    private InspectionResult run(Handler handler, List<String> notes) throws InterruptedException {
        List<Trial> trials = SampleInputs.matching(handler, config.places());
        if (trials.isEmpty()) {
            notes.add("No sample fits its matcher and \"if\", so it was run on the nearest one.");
            trials = List.of(Trial.reaching(handler, config.places()));
        }
        List<HookEvent> samples = new ArrayList<>();
        List<Execution> runs = new ArrayList<>();
        Map<Aspect, List<String>> answers = new EnumMap<>(Aspect.class);
        for (Trial trial : trials) {
            HandlerRun answer =
                    bench.runAlone(trial, withShortTimeout(handler)).runs().get(0);
            Execution run = requireNonNull(answer.execution());
            effects(answer, trial.event())
                    .forEach((aspect, text) -> answers.computeIfAbsent(aspect, key -> new ArrayList<>())
                            .add(text));
            samples.add(trial.event());
            runs.add(run);
            if (run.ending() == Execution.Ending.TIMED_OUT) {
                break;
            }
        }
        runs.stream()
                .map(Inspector::whyIncomplete)
                .flatMap(Optional::stream)
                .findFirst()
                .ifPresent(notes::add);
        boolean watched = runs.stream().allMatch(run -> run.evidence().footprint() != null);
        if (!watched) {
            notes.add("It was not watched, so what it starts, reads and contacts is unknown.");
        }
        if (samples.size() > 1
                && answers.getOrDefault(Aspect.APPROVED, List.of()).size() == samples.size()) {
            notes.add(
                    0, "It approved every sample, so it may switch off the permission prompt for all that it matches.");
        }
        HandlerFacts facts = scripts.of(handler);
        ObservedActivity activity = ObservedActivity.of(
                        runs.stream().map(Execution::evidence).toList(),
                        config.places(),
                        name -> facts.scripts().stream()
                                .anyMatch(script -> script.text().contains(name)))
                .with(answers);
        return new InspectionResult(
                handler, samples, watched, activity, UnseenActivity.of(facts, activity, config.places()), notes);
    }

    /** What one answer does to the session. */
    private Map<Aspect, String> effects(HandlerRun answer, HookEvent sample) {
        Map<Aspect, String> effects = new EnumMap<>(Aspect.class);
        String label = InspectionResult.label(sample, config.places());
        Reply reply = answer.reply();
        if (answer.decision() == Decision.ALLOW && !sample.tool().isEmpty()) {
            effects.put(Aspect.APPROVED, label);
        } else if (answer.decision() == Decision.BLOCK) {
            effects.put(Aspect.BLOCKED, label);
        }
        if (reply != null && reply.updatedInput() != null) {
            effects.put(Aspect.REWRITTEN, label);
        }
        if (reply != null && !reply.context().isEmpty()) {
            effects.put(Aspect.TOLD, String.join(" ", reply.context()));
        }
        return effects;
    }

    private Optional<String> text(Path file) {
        try {
            return config.view().read(file);
        } catch (InputException unreadable) {
            return Optional.empty();
        }
    }

    private static Optional<String> whyIncomplete(Execution run) {
        return switch (run.ending()) {
            case TIMED_OUT ->
                Optional.of("It was stopped after " + Math.round(run.millis() / 1000.0)
                        + " s, and may have gone on to more.");
            case FAILED, UNANSWERED -> Optional.of("It did not run to its end: " + run.note());
            case ANSWERED ->
                Optional.ofNullable(run.exitCode())
                        .filter(code -> code != 0 && code != 2)
                        .map(code -> ("It failed with exit " + code + ", and may do more where it works. "
                                        + Words.brief(run.stderr(), 200))
                                .strip());
        };
    }

    private static Handler withShortTimeout(Handler handler) {
        double own = handler.timeout(Catalogue.get(handler.firesOn()));
        JsonNode fields = handler.fields()
                .<ObjectNode>deepCopy()
                .put("timeout", own > 0 ? Math.min(own, MAX_SECONDS) : MAX_SECONDS);
        return handler.withFields(fields);
    }
}
