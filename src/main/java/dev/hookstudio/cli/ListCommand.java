package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.Configuration;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List every handler in every layer, active or not, and why.")
final class ListCommand implements Job {
    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) {
        Configuration config = layers.load(terminal);
        var planner = new Planner(config.effective());
        if (layers.json()) {
            ObjectNode json = Json.object();
            ArrayNode list = json.putArray("handlers");
            config.handlers()
                    .forEach(handler -> list.add(TraceJson.of(handler)
                            .put("event", handler.firesOn())
                            .put("active", planner.idle(handler).isEmpty())
                            .put("why", planner.describe(handler))));
            terminal.print(json.<JsonNode>set("problems", Json.array(config.troubles())));
            return OK;
        }
        long active = config.handlers().stream()
                .filter(handler -> planner.idle(handler).isEmpty())
                .count();
        terminal.print(active + " of " + Words.count(config.handlers().size(), "handler") + " active in "
                + config.places().project());
        for (String event : config.effective().events()) {
            terminal.print("\n" + event);
            for (Handler handler : config.effective().on(event)) {
                terminal.print(
                        2,
                        (planner.idle(handler).isEmpty() ? "on   " : "off  ")
                                + TraceText.origin(handler, config.places()));
                terminal.print(7, planner.describe(handler) + ".");
            }
        }
        terminal.print("\n" + Configuration.UNSEEN_POLICY);
        return OK;
    }
}
