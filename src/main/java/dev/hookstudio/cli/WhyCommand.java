package dev.hookstudio.cli;

import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.SkippedRecords;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.cli.output.WhyOutput;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.replay.git.TrackedFiles;
import dev.hookstudio.replay.why.LatestIncidents;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print the latest denials, questions and hook errors, as they were recorded.",
        footer = {"", "It runs no hook. Prompts, file contents, values and untracked paths are left out."})
final class WhyCommand implements CliCommand {
    @Parameters(paramLabel = "RECORDING", description = "Transcripts or folders (default: the project's sessions).")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--last", paramLabel = "N", description = "How many to print (default: 20).")
    int last = 20;

    @Option(names = "--all", description = "Search the whole history, and not just its newest 64 MB.")
    boolean all;

    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        boolean json = layers.json();
        if (last < 1) {
            throw new InputException("--last must be 1 or more, not " + last);
        }
        Configuration config = layers.load(terminal);
        Recording recording = paths.isEmpty()
                ? new ProjectRecordings(config.places(), layers.studioHome())
                        .library()
                        .history()
                : new Recording(paths, false);
        long bytes = all ? Long.MAX_VALUE : LatestIncidents.USUAL_BYTES;
        var safe = new Shareable(config, TrackedFiles.in(config.places().project()));
        var skipped = new SkippedRecords(terminal, safe::text);
        var output =
                new WhyOutput(config.places(), safe, LatestIncidents.find(config, recording, last, bytes, skipped));
        skipped.end();
        if (json) {
            terminal.print(output.json());
        } else {
            output.print(terminal);
        }
        return OK;
    }
}
