package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.options.RunOptions;
import dev.hookstudio.cli.output.LockedEdit;
import dev.hookstudio.cli.output.SkippedRecords;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.corpus.CorpusBuilder;
import dev.hookstudio.corpus.CorpusUpdate;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.sandbox.Runners;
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
        description = "Add a few events of each shape, without private text, to .hook-studio/corpus.jsonl.",
        footer = {
            "",
            "It runs the repository's hooks, to prove that they answer the stand-ins as they do the real text."
        })
final class CorpusCommand implements CliCommand {
    private static final int EVENTS_BETWEEN_REPORTS = 500;

    @Parameters(
            paramLabel = "RECORDING",
            description = "Files or folders (default: the project's transcripts and .claude/logs).")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--dry-run", description = "Print the lines that would be added, and write nothing.")
    boolean dryRun;

    @Mixin
    LayerOptions layers;

    @Mixin
    RunOptions running;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        boolean json = layers.json();
        Places places = layers.places();
        CorpusUpdate result = build(terminal);
        boolean written = !dryRun && LockedEdit.saveStep(places, layers.studioHome(), result::write);
        if (json) {
            terminal.print(report(result, written));
            return OK;
        }
        if (dryRun) {
            result.added().forEach(terminal::print);
        }
        terminal.print(places.show(result.file()) + ": " + result.headline()
                + (written ? " Read it before you commit it." : " Nothing was written."));
        result.notes().forEach(terminal::print);
        return OK;
    }

    private CorpusUpdate build(Terminal terminal) throws InterruptedException {
        Configuration config = layers.load(terminal);
        Places places = config.places();
        Recording recording = paths.isEmpty()
                ? new ProjectRecordings(places, layers.studioHome()).library().history()
                : new Recording(paths, false);
        String before = new Drafts(places, layers.studioHome())
                .text(Corpus.fileOf(places))
                .orElse("");
        Runners runners = running.runners(layers, terminal);
        runners.whyNoneCanRun().ifPresent(why -> terminal.warn("The stand-ins are written unproven. " + why));
        var skipped = new SkippedRecords(terminal);
        var listener = new CorpusBuilder.BuildListener() {
            @Override
            public void tried(int events) {
                if (events % EVENTS_BETWEEN_REPORTS == 0) {
                    terminal.warn("Tried " + Words.count(events, "event") + "…");
                }
            }

            @Override
            public void skipped(UnreadableRecord record) {
                skipped.skipped(record);
            }
        };
        CorpusUpdate result = CorpusBuilder.build(
                config, before, recording, new Replay.RunSettings(runners.orUnanswered(), running.answers()), listener);
        skipped.end();
        return result;
    }

    private ObjectNode report(CorpusUpdate result, boolean written) {
        ObjectNode report = Json.object()
                .put("file", result.file().toString())
                .put("written", written)
                .put("added", result.added().size())
                .put("total", result.total())
                .put("rewritten", result.rewritten())
                .put("unproven", result.gaps().unproven())
                .put("untried", result.gaps().untried())
                .put("tooLarge", result.gaps().tooLarge())
                .put("unreadable", result.gaps().unreadable());
        report.set("leftOut", Json.array(result.gaps().leftOut()));
        if (dryRun) {
            report.putArray("calls")
                    .addAll(result.added().stream().map(Json::parse).toList());
        }
        return report;
    }
}
