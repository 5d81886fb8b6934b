package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.cli.output.TraceText;
import dev.hookstudio.config.draft.ParkedHandlers;
import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List every handler and permission rule in every layer, active or not, and why.")
final class ListCommand implements CliCommand {
    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) {
        Configuration config = layers.load(terminal);
        var planner = new Planner(config.effective());
        List<String> troubles = new ArrayList<>(config.troubles());
        List<Parking.Parked> parked = ParkedHandlers.in(config, why -> {
            terminal.warn(why);
            troubles.add(why);
        });
        if (layers.json()) {
            ObjectNode json = Json.object();
            ArrayNode list = json.putArray("handlers");
            config.handlers()
                    .forEach(handler -> list.add(TraceJson.of(handler)
                            .put("event", handler.firesOn())
                            .put("active", planner.whyNeverRuns(handler).isEmpty())
                            .put("why", planner.describe(handler))));
            parked.forEach(off -> list.add(TraceJson.of(off.handler())
                    .put("event", off.handler().firesOn())
                    .put("active", false)
                    .put("why", off.handler().inactive())
                    .put("parkedIn", off.store().toString())));
            ArrayNode rules = json.putArray("rules");
            config.effective()
                    .permissions()
                    .rules()
                    .forEach(rule -> rules.addObject()
                            .put("list", Words.id(rule.list()))
                            .put("rule", rule.shown())
                            .put("layer", Words.id(rule.source().layer()))
                            .put("file", rule.source().file().toString())
                            .put("line", rule.line())
                            .put("active", rule.isActive())
                            .put("why", rule.inactive()));
            terminal.print(json.<JsonNode>set("problems", Json.array(troubles)));
            return OK;
        }
        long active = config.handlers().stream()
                .filter(handler -> planner.whyNeverRuns(handler).isEmpty())
                .count();
        terminal.print(active + " of " + Words.count(config.handlers().size() + (long) parked.size(), "handler")
                + " active in " + config.places().project());
        Set<String> events = new LinkedHashSet<>(Catalogue.names());
        List<String> used = Stream.concat(
                        config.effective().events().stream(),
                        parked.stream().map(off -> off.handler().firesOn()))
                .toList();
        events.retainAll(used);
        events.addAll(used);
        Map<String, List<Handler>> byEvent =
                config.handlers().stream().collect(Collectors.groupingBy(Handler::firesOn));
        for (String event : events) {
            terminal.print("\n" + event);
            for (Handler handler : byEvent.getOrDefault(event, List.of())) {
                terminal.print(
                        2,
                        (planner.whyNeverRuns(handler).isEmpty() ? "on   " : "off  ")
                                + TraceText.origin(handler, config.places()));
                terminal.print(7, planner.describe(handler) + ".");
            }
            parked.stream().filter(off -> off.handler().firesOn().equals(event)).forEach(off -> {
                terminal.print(
                        2,
                        "off  " + off.handler().title() + "  ("
                                + config.places().show(off.handler().source().file()) + ")");
                terminal.print(
                        7,
                        off.handler().inactive() + ", and kept in "
                                + config.places().show(off.store()) + ".");
            });
        }
        printRules(config, terminal);
        terminal.print("\n" + Configuration.UNSEEN_POLICY);
        return OK;
    }

    private static void printRules(Configuration config, Terminal terminal) {
        List<PermissionRule> rules = config.effective().permissions().rules();
        if (!rules.isEmpty()) {
            terminal.print("\nPermission rules");
        }
        for (PermissionRule rule : rules) {
            terminal.print(
                    2,
                    (rule.isActive() ? "on   " : "off  ") + rule.source().title() + " " + Words.id(rule.list()) + " "
                            + rule.shown() + "  ("
                            + config.places().show(rule.source().file()) + ":" + rule.line() + ")");
            if (!rule.isActive()) {
                terminal.print(7, rule.inactive() + ".");
            }
        }
    }
}
