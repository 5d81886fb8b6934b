package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.probe.GapCause;
import dev.hookstudio.bench.probe.GapGroup;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.cli.options.EventInput;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.options.RunOptions;
import dev.hookstudio.cli.output.GrantText;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Doubt;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.protect.GapFixes;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Try other forms of a denied call, and list the gaps. No call is carried out.",
        footer = {"", "Example, for every saved case that expects a denial:", "  hook-studio probe"})
final class ProbeCommand implements CliCommand {
    @Parameters(
            paramLabel = "EVENT",
            arity = "0..1",
            description = "A JSON file with a PreToolUse input, or - for stdin.")
    @Nullable
    String file;

    @Mixin
    LayerOptions layers;

    @Mixin
    RunOptions running;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        boolean json = layers.json();
        Configuration config = layers.load(terminal);
        HandlerRunner.Factory runners = running.runners(layers, terminal);
        var bench = new Bench(config, runners);
        List<Trial> origins = file == null ? ofCases(config) : List.of(denied(EventInput.read(file, terminal), bench));
        List<Probe.Tried> tried = new Probe(bench, config.places()).run(origins, share -> {});
        if (tried.isEmpty()) {
            throw new InputException("The probe knows no other forms of such a call. It tries Bash commands and files");
        }
        GapFixes fixes =
                GapFixes.find(tried, new Drafts(config.places(), layers.studioHome()), config.places(), runners);
        if (json) {
            terminal.print(json(tried, fixes, config.places()));
        } else {
            text(terminal, tried, fixes, config.places());
        }
        return tried.stream().anyMatch(Probe.Tried::isGap) ? FOUND : OK;
    }

    private Trial denied(HookEvent event, Bench bench) throws InterruptedException {
        if (!event.name().equals("PreToolUse")) {
            throw new InputException("The probe starts from a PreToolUse call, and this is " + event.name());
        }
        Trial trial = Trial.of(event).answeredBy(running.answers());
        Trace trace = bench.run(trial);
        if (!Probe.isDenied(trace)) {
            throw new InputException(
                    "The probe starts from a call that is denied, and this one is not. " + trace.verdict());
        }
        return trial;
    }

    private List<Trial> ofCases(Configuration config) {
        var cases = new CaseFiles(config.view());
        List<Trial> origins = Probe.origins(cases.list().stream().map(cases::read));
        if (origins.isEmpty()) {
            throw new InputException(
                    cases.folder() + ": no case expects a call to be denied. Save one, or name an event");
        }
        return origins.stream()
                .map(trial -> trial.answeredBy(running.answers()))
                .toList();
    }

    private static JsonNode json(List<Probe.Tried> tried, GapFixes fixes, Places places) {
        ObjectNode json = Json.object();
        ArrayNode variants = json.putArray("variants");
        for (Probe.Tried one : tried) {
            ObjectNode row = variants.addObject()
                    .put("kind", Words.id(one.variant().kind()))
                    .put("cause", Words.id(one.variant().cause()))
                    .put("how", one.variant().how());
            row.set("event", one.variant().event().input());
            one.variant()
                    .files()
                    .forEach((name, text) -> row.withObjectProperty("files").put(name, text));
            ObjectNode trace = TraceJson.of(one.trace());
            row.setAll(trace.retain("outcome", "incomplete", "doubts"));
            row.put("gap", one.isGap());
            fixes.ruleThatCloses(one).ifPresent(rule -> row.put("closedBy", rule.text()));
        }
        ArrayNode groups = json.putArray("groups");
        for (GapGroup group : GapGroup.of(tried)) {
            ObjectNode row = groups.addObject()
                    .put("subject", group.subject().title(places))
                    .put("cause", Words.id(group.cause()))
                    .put("gaps", group.gaps().size());
            fixes.of(group).ifPresent(fix -> row.put("fix", fix.text()).put("closes", fix.closedIn(group)));
        }
        return json;
    }

    private static void text(Terminal terminal, List<Probe.Tried> tried, GapFixes fixes, Places places) {
        terminal.print(Probe.headline(tried));
        for (GapGroup group : GapGroup.of(tried)) {
            terminal.print("\n" + group.cause().title() + ": " + group.subject().title(places));
            for (Probe.Tried gap : group.gaps()) {
                String call = CallLines.show(gap.variant().event(), places);
                terminal.print(
                        2,
                        "%-8s%s  (%s)"
                                .formatted(
                                        Words.id(gap.callVerdict()),
                                        call,
                                        gap.variant().how()));
            }
            fixes.of(group).ifPresent(fix -> terminal.print(2, fix.effectOn(group) + ": " + fix.text()));
            if (group.cause() == GapCause.MENTION) {
                terminal.print(2, GapGroup.MENTION_ADVICE);
            }
        }
        tried.stream()
                .flatMap(one -> one.trace().doubts().stream())
                .map(Doubt::why)
                .distinct()
                .forEach(why -> terminal.print("\nIncomplete: " + why));
        GrantText.print(terminal, tried.stream().flatMap(one -> one.trace().withheld().stream()), places);
        terminal.print("\n" + Probe.NO_PROOF);
    }
}
