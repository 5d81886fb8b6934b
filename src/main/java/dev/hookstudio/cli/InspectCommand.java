package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.bench.inspect.Inspection;
import dev.hookstudio.bench.inspect.InspectionResult;
import dev.hookstudio.bench.inspect.Inspector;
import dev.hookstudio.bench.inspect.ObservedActivity;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.options.RunOptions;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.cli.output.TraceText;
import dev.hookstudio.config.draft.ParkedHandlers;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description =
                "Try each handler, active or not, on sample inputs in the sandbox, and tell what it starts, reads, writes and contacts.",
        footer = {
            "",
            "Example:",
            "  hook-studio inspect --plugin-dir ./new-plugin",
            "",
            "What the project was granted in the window does not count here."
        })
final class InspectCommand implements CliCommand {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);
    private static final int MAX_LINES = 15;

    @Mixin
    LayerOptions layers;

    @Mixin
    RunOptions running;

    private long lastProgress = System.nanoTime();

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        boolean json = layers.json();
        if (running.noSandbox) {
            throw new InputException(
                    "inspect does not take --no-sandbox: it runs hooks that are not trusted yet, and even those that are switched off");
        }
        Sandbox.Readiness sandbox = running.sandbox.status();
        Configuration config = layers.load(terminal);
        List<Handler> handlers = Stream.concat(
                        config.handlers().stream(),
                        ParkedHandlers.in(config, terminal::warn).stream().map(Parking.Parked::handler))
                .toList();
        if (sandbox.backend().isEmpty()
                && handlers.stream().anyMatch(handler -> handler.type() == HandlerType.COMMAND)) {
            throw new InputException(
                    sandbox.whyNot() + " Nothing was run; list and lint read the hooks without running them.");
        }
        Inspection inspection = new Inspector(config, running.runners(running.addedTo(Grants.NONE, layers), terminal))
                .inspect(
                        handlers,
                        config.plugins().stream().map(Source.Plugin::root).toList(),
                        done -> {
                            if (System.nanoTime() - lastProgress > PROGRESS_INTERVAL.toNanos()) {
                                lastProgress = System.nanoTime();
                                terminal.warn("Inspected " + done + " of " + handlers.size() + "…");
                            }
                        });
        if (json) {
            terminal.print(json(inspection));
        } else {
            text(terminal, inspection, config.places());
        }
        return OK;
    }

    private static void text(Terminal terminal, Inspection inspection, Places places) {
        terminal.print(inspection.headline() + (inspection.handlers().isEmpty() ? "" : "\n" + Inspection.CAVEAT));
        if (!inspection.parts().isEmpty()) {
            terminal.print("\n" + Inspection.PARTS_TITLE);
        }
        inspection.parts().forEach(part -> terminal.print(2, part.text() + "  (" + places.show(part.file()) + ")"));
        for (InspectionResult result : inspection.handlers()) {
            terminal.print("\n" + result.handler().firesOn() + ": " + TraceText.origin(result.handler(), places));
            result.notes().forEach(note -> terminal.print(2, note));
            result.unseen().describe().forEach(line -> terminal.print(2, line));
            terminal.print(2, result.activity().describe(places, MAX_LINES));
            terminal.print(2, result.triedOn(places));
        }
    }

    private static JsonNode json(Inspection inspection) {
        ObjectNode json = Json.object().put("summary", inspection.headline()).put("caveat", Inspection.CAVEAT);
        ArrayNode parts = json.putArray("parts");
        inspection
                .parts()
                .forEach(part -> parts.addObject()
                        .put("kind", Words.id(part.kind()))
                        .put("file", part.file().toString())
                        .put("text", part.text()));
        ArrayNode handlers = json.putArray("handlers");
        for (InspectionResult result : inspection.handlers()) {
            ObjectNode row = TraceJson.of(result.handler())
                    .put("event", result.handler().firesOn())
                    .put("watched", result.watched() && !result.samples().isEmpty());
            Stream.of(ObservedActivity.Aspect.values())
                    .forEach(aspect -> row.set(
                            Words.id(aspect), Json.array(result.activity().get(aspect))));
            ObjectNode unseen =
                    row.putObject("unseen").put("approves", result.unseen().approves());
            unseen.set("programs", Json.array(result.unseen().programs()));
            unseen.set("hosts", Json.array(result.unseen().hosts()));
            unseen.set("credentials", Json.array(result.unseen().credentials()));
            row.set("notes", Json.array(result.notes()));
            row.putArray("samples")
                    .addAll(result.samples().stream().map(HookEvent::input).toList());
            handlers.add(row);
        }
        return json;
    }
}
