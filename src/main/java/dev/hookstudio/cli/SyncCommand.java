package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.LockedEdit;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sync.SyncChange;
import dev.hookstudio.sync.SyncPlan;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Take over another project's shared hooks, scripts, protections, rules and cases. Runs nothing.",
        footer = {"", "Examples:", "  hook-studio sync ../team-hooks", "  hook-studio sync ../team-hooks --check"})
final class SyncCommand implements CliCommand {
    @Parameters(paramLabel = "FROM", description = "The other project's folder.")
    Path from;

    @Option(names = "--check", description = "Write nothing, and exit 1 if the projects are not in step.")
    boolean check;

    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) {
        boolean json = layers.json();
        var view = new FileView(layers.places(), Overlay.NONE);
        SyncPlan plan = check
                ? SyncPlan.of(view, from)
                : LockedEdit.save(view.places(), layers.studioHome(), drafts -> {
                    SyncPlan made = SyncPlan.of(view, from);
                    drafts.change(made::draft);
                    return made;
                });
        boolean inStep = plan.changes().isEmpty() && plan.conflicts().isEmpty();
        if (json) {
            terminal.print(json(plan));
        } else {
            String state = inStep ? "In step with " : check ? "Not in step with " : "Synced with ";
            terminal.print(state + plan.source() + (inStep ? "." : ":"));
            plan.conflicts().forEach(conflict -> terminal.print(2, conflict));
            plan.changes().forEach(change -> terminal.print(2, change.line()));
            plan.notes().forEach(terminal::print);
        }
        return check && !inStep ? FOUND : OK;
    }

    private static JsonNode json(SyncPlan plan) {
        ObjectNode json = Json.object().put("from", plan.source());
        ArrayNode changes = json.putArray("changes");
        for (SyncChange change : plan.changes()) {
            changes.addObject()
                    .put("action", Words.id(change.action()))
                    .put("kind", Words.id(change.part().kind()))
                    .put("file", change.part().file())
                    .put("name", change.part().name());
        }
        json.set("conflicts", Json.array(plan.conflicts()));
        json.set("notes", Json.array(plan.notes()));
        return json;
    }
}
