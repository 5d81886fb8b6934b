package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.probe.ClosingRule;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.cli.options.EventInput;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.options.RunOptions;
import dev.hookstudio.cli.output.GrantText;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Doubt;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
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
        var bench = new Bench(config, running.runners(layers, terminal));
        List<Trial> origins = file == null ? ofCases(config) : List.of(denied(EventInput.read(file, terminal), bench));
        List<Probe.Tried> tried = new Probe(bench, config.places()).run(origins, share -> {});
        if (tried.isEmpty()) {
            throw new InputException("The probe knows no other forms of such a call. It tries Bash commands and files");
        }
        List<ClosingRule> rules = ClosingRule.of(tried, config.places());
        if (json) {
            terminal.print(json(tried, rules));
        } else {
            text(terminal, tried, rules, config.places());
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

    private static JsonNode json(List<Probe.Tried> tried, List<ClosingRule> rules) {
        ObjectNode json = Json.object();
        ArrayNode variants = json.putArray("variants");
        for (Probe.Tried one : tried) {
            ObjectNode row = variants.addObject()
                    .put("kind", Words.id(one.variant().kind()))
                    .put("how", one.variant().how());
            row.set("event", one.variant().event().input());
            ObjectNode trace = TraceJson.of(one.trace());
            row.setAll(trace.retain("outcome", "incomplete", "doubts"));
            row.put("gap", one.isGap());
            rules.stream()
                    .filter(rule -> rule.closes().contains(one))
                    .forEach(rule -> row.put("closedBy", rule.text()));
        }
        return json;
    }

    private static void text(Terminal terminal, List<Probe.Tried> tried, List<ClosingRule> rules, Places places) {
        List<Probe.Tried> gaps = tried.stream().filter(Probe.Tried::isGap).toList();
        terminal.print(Probe.headline(tried));
        Trial origin = null;
        for (Probe.Tried gap : gaps) {
            if (!gap.origin().equals(origin)) {
                origin = gap.origin();
                terminal.print("\nFrom " + CallLines.show(origin.event(), places));
            }
            terminal.print(
                    2,
                    "%-8s%s  (%s: %s)"
                            .formatted(
                                    Words.id(gap.callVerdict()),
                                    CallLines.show(gap.variant().event(), places),
                                    Words.id(gap.variant().kind()),
                                    gap.variant().how()));
        }
        if (!rules.isEmpty()) {
            terminal.print("\nDeny rules that would close some:");
        }
        rules.forEach(rule ->
                terminal.print(2, rule.text() + "  closes " + rule.closes().size()));
        tried.stream()
                .flatMap(one -> one.trace().doubts().stream())
                .map(Doubt::why)
                .distinct()
                .forEach(why -> terminal.print("\nIncomplete: " + why));
        GrantText.print(terminal, tried.stream().flatMap(one -> one.trace().withheld().stream()), places);
        terminal.print("\n" + Probe.NO_PROOF);
    }
}
