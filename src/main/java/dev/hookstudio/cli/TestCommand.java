package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.CaseResult;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.options.RunOptions;
import dev.hookstudio.cli.output.GrantText;
import dev.hookstudio.cli.output.JunitReport;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.cli.output.TraceText;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Run the saved cases under .hook-studio/cases. --format also takes junit.",
        footer = {"", "Example:", "  hook-studio test --format junit > hook-cases.xml"})
final class TestCommand implements CliCommand {
    @Mixin
    LayerOptions layers;

    @Mixin
    RunOptions running;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        String format = layers.format("junit");
        Configuration config = layers.load(terminal);
        var files = new CaseFiles(config.view());
        List<CaseFile> cases = files.readAll();
        if (cases.isEmpty()) {
            terminal.warn("There are no cases in " + files.folder() + ". Save one from the window's bench.");
        }
        var bench = new Bench(config, running.runners(layers, terminal));
        List<CaseResult> results = CaseResult.run(cases, bench, running.answers());
        long failed = results.stream().filter(result -> !result.passed()).count();
        List<Handler> uncovered = CaseResult.uncovered(results, config.effective());
        switch (format) {
            case "json" -> terminal.print(json(results, failed, uncovered));
            case "junit" -> JunitReport.print(terminal, results, config);
            default -> text(terminal, results, failed, uncovered, config.places());
        }
        return failed == 0 ? OK : FOUND;
    }

    private static void text(
            Terminal terminal, List<CaseResult> results, long failed, List<Handler> uncovered, Places places) {
        terminal.print((results.size() - failed) + " passed, " + failed + " failed.\n");
        for (CaseResult result : results) {
            String line = result.passed()
                    ? "ok    " + result.name()
                    : "FAIL  " + result.name() + "  (" + places.show(result.file()) + ")";
            terminal.print(line.replace('\n', ' '));
            result.reasons().forEach(reason -> terminal.print(6, reason));
            if (!result.passed() && result.trace() != null) {
                terminal.print(6, result.trace().verdict());
            }
        }
        GrantText.print(
                terminal,
                results.stream()
                        .map(CaseResult::trace)
                        .filter(Objects::nonNull)
                        .flatMap(trace -> trace.withheld().stream()),
                places);
        if (!uncovered.isEmpty()) {
            terminal.print("\nNo case runs:");
        }
        uncovered.forEach(handler -> terminal.print(2, handler.firesOn() + ": " + TraceText.origin(handler, places)));
    }

    private static JsonNode json(List<CaseResult> results, long failed, List<Handler> uncovered) {
        ObjectNode json = Json.object().put("passed", results.size() - failed).put("failed", failed);
        ArrayNode list = json.putArray("cases");
        for (CaseResult result : results) {
            ObjectNode row = list.addObject()
                    .put("name", result.name())
                    .put("file", result.file().toString())
                    .put("passed", result.passed());
            ArrayNode mismatches = row.putArray("mismatches");
            result.mismatches()
                    .forEach(one -> mismatches
                            .addObject()
                            .put("what", one.what())
                            .put("expected", one.expected())
                            .put("actual", one.actual()));
            if (result.trace() == null) {
                row.put("error", result.error());
            } else {
                row.set("trace", TraceJson.of(result.trace()));
            }
        }
        json.putArray("uncovered").addAll(uncovered.stream().map(TraceJson::of).toList());
        return json;
    }
}
