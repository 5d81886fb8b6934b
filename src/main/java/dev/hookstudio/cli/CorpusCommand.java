package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.LockedEdit;
import dev.hookstudio.cli.output.SkippedRecords;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.recording.corpus.CorpusUpdate;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Add the distinct calls, masked and portable, to .hook-studio/corpus.jsonl.",
        footer = {"", "Masking goes by patterns: read the file before you commit it."})
final class CorpusCommand implements CliCommand {
    @Parameters(
            paramLabel = "RECORDING",
            description = "Files or folders (default: the project's transcripts and .claude/logs).")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--dry-run", description = "Print the lines that would be added, and write nothing.")
    boolean dryRun;

    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        boolean json = layers.json();
        Places places = layers.places();
        Recording recording = paths.isEmpty()
                ? new ProjectRecordings(places, layers.studioHome()).library().history()
                : new Recording(paths, false);
        String before = new Drafts(places, layers.studioHome())
                .text(Corpus.fileOf(places))
                .orElse("");
        var skipped = new SkippedRecords(terminal);
        CorpusUpdate result = CorpusUpdate.of(places, before, recording, skipped::skipped);
        skipped.end();
        boolean written = !dryRun && LockedEdit.saveStep(places, layers.studioHome(), result::write);
        if (json) {
            ObjectNode report = Json.object()
                    .put("file", result.file().toString())
                    .put("written", written)
                    .put("added", result.added().size())
                    .put("total", result.total())
                    .put("tooLarge", result.tooLarge())
                    .put("unreadable", result.unreadable());
            if (dryRun) {
                report.putArray("calls")
                        .addAll(result.added().stream().map(Json::parse).toList());
            }
            terminal.print(report);
            return OK;
        }
        if (dryRun) {
            result.added().forEach(terminal::print);
        }
        terminal.print(places.show(result.file()) + ": " + result.headline()
                + (written ? " Masking goes by patterns: read it before you commit it." : " Nothing was written."));
        return OK;
    }
}
