package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.options.RunOptions;
import dev.hookstudio.cli.output.GateText;
import dev.hookstudio.cli.output.LockedEdit;
import dev.hookstudio.cli.output.SkippedRecords;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Places;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.gate.AcceptedFile;
import dev.hookstudio.replay.gate.GateItem;
import dev.hookstudio.replay.gate.GateResult;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Record what a comparison finds as meant, in .hook-studio/accepted.json.",
        footer = {"", "Example:", "  hook-studio accept --against main --reason 'Releases are made by hand'"})
final class AcceptCommand implements CliCommand {
    @Parameters(paramLabel = "RECORDING", description = "Files or folders (default: the project's history and corpus).")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--against",
            required = true,
            paramLabel = "DIR|GIT_REF",
            description = "The older project: the base of the pull request.")
    String against = "";

    @Option(
            names = "--reason",
            required = true,
            paramLabel = "TEXT",
            description = "Why it is meant, for the reviewer.")
    String reason = "";

    @Mixin
    LayerOptions layers;

    @Mixin
    RunOptions running;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        boolean json = layers.json();
        if (reason.isBlank()) {
            throw new InputException("--reason must not be empty: it is what the reviewer reads");
        }
        Configuration config = layers.load(terminal);
        Places places = config.places();
        Replay replay = Replay.of(config)
                .against(ReplayCommand.older(against, places, terminal))
                .running(new Replay.RunSettings(running.runners(layers, terminal), running.answers()));
        var skipped = new SkippedRecords(terminal);
        replay.run(ReplayCommand.recording(paths, layers, true), skipped, step -> {});
        skipped.end();
        GateResult gate = replay.gate().orElseThrow();
        List<GateItem> open = gate.open();
        boolean written =
                !open.isEmpty() && LockedEdit.saveStep(places, layers.studioHome(), step -> gate.accept(step, reason));
        Path file = AcceptedFile.path(places);
        if (json) {
            terminal.print(Json.object()
                    .put("file", file.toString())
                    .put("written", written)
                    .<JsonNode>set(
                            "accepted",
                            Json.array()
                                    .addAll(open.stream().map(GateItem::toJson).toList())));
        } else if (written) {
            terminal.print("Accepted " + Words.count(open.size(), "difference") + " in " + places.show(file)
                    + ". Commit it with the change.");
            GateText.print(
                    terminal,
                    open.stream().map(item -> item.acceptedFor(reason)).toList());
        } else {
            terminal.print("Nothing needs accepting, so nothing was written. " + gate.verdict());
            if (gate.items().stream().anyMatch(GateItem::isHarmless)) {
                terminal.print(
                        "CI lacks your history. If it finds something untested, add to the corpus: hook-studio corpus");
            }
        }
        return OK;
    }
}
