package dev.hookstudio.cli;

import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.SkippedRecords;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print a recording's hook inputs as JSON Lines.",
        footer = {"", "Fields that had to be filled in are listed under \"_reconstructed\"."})
final class EventsCommand implements CliCommand {
    @Parameters(
            paramLabel = "RECORDING",
            arity = "1..*",
            description = "A transcript, stream-json output, a log of hook inputs, an audit log, or a folder.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        Places places = layers.places();
        var skipped = new SkippedRecords(terminal);
        new Recording(paths, false).read(places, Recording.EventSink.of(skipped, entry -> {
            if (entry.reachedHooks()) {
                terminal.printLine(entry.withDefaultCwd(places.project()).exported());
            }
        }));
        skipped.end();
        return OK;
    }
}
