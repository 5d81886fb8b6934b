package dev.hookstudio.cli;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.options.RunOptions;
import dev.hookstudio.cli.output.ReplayText;
import dev.hookstudio.cli.output.SkippedRecords;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.OutputFile;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.recording.library.RecordingLibrary;
import dev.hookstudio.replay.Filter;
import dev.hookstudio.replay.MarkdownSummary;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.ReplaySummary;
import dev.hookstudio.replay.Shard;
import dev.hookstudio.replay.StepJson;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.gate.GateResult;
import dev.hookstudio.replay.git.OlderVersion;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Dispatch a recording's events, and compare with an older version.",
        footer = {
            "",
            "Example:",
            "  hook-studio replay --against HEAD",
            "",
            "--format also takes markdown. The exit code is 1 if a comparison finds a change, or something untested, that is not accepted."
        })
final class ReplayCommand implements CliCommand {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(5);

    @Parameters(
            paramLabel = "RECORDING",
            description = "Files or folders (default: the project's transcripts and .claude/logs).")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--match-only", description = "Show which handlers would fire, and run nothing.")
    boolean matchOnly;

    @Option(
            names = "--against",
            paramLabel = "DIR|GIT_REF",
            description = "The older project to compare with, its scripts included.")
    @Nullable
    String against;

    @Option(names = "--against-recorded", description = "Compare with what the transcript says happened.")
    boolean againstRecorded;

    @Option(
            names = "--filter",
            paramLabel = "QUERY",
            description = "List and count only these events: " + Filter.HELP + ".")
    String query = "";

    @Option(
            names = "--only",
            paramLabel = "QUERY",
            description = "Dispatch just these events: event: tool: agent: session: handler: layer:, or free text.")
    String only = "";

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description =
                    "How many sessions run at once (default: one for each processor, and two more if handlers are watched or can reach a network).")
    @Nullable
    Integer jobs;

    @Option(names = "--shard", paramLabel = "I/N", description = "Replay only part I of N, split by session.")
    String shard = "1/1";

    @Option(names = "--markdown", paramLabel = "FILE", description = "Also write a summary for a pull request.")
    @Nullable
    Path markdown;

    @Mixin
    LayerOptions layers;

    @Mixin
    RunOptions running;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        String format = layers.format("markdown");
        Filter filter = Filter.parse(query);
        Replay replay = replay(terminal);
        Places places = replay.config().places();
        Recording recording = recording(paths, layers, against != null);
        if (markdown != null) {
            Path output = markdown;
            if (recording.paths().stream()
                    .anyMatch(path -> Files.isRegularFile(path) && OutputFile.isSame(path, output))) {
                throw new InputException(output + ": a recording, so it was not overwritten");
            }
            OutputFile.checkPage(places, output);
        }
        var summary = new ReplaySummary(replay);
        Predicate<ReplayStep> listed = filter.onSteps(replay);
        var text = new ReplayText(terminal, replay, summary, !filter.isEmpty());
        var skipped = new SkippedRecords(terminal);
        replay.run(recording, new Replay.StepListener() {
            private long lastProgress = System.nanoTime();

            @Override
            public void accept(ReplayStep step) {
                if (System.nanoTime() - lastProgress > PROGRESS_INTERVAL.toNanos()) {
                    lastProgress = System.nanoTime();
                    terminal.warn("Replayed "
                            + (replay.progress() < 0
                                    ? Words.count(step.number(), "event")
                                    : Math.round(replay.progress() * 100) + "%")
                            + "…");
                }
                if (!listed.test(step)) {
                    return;
                }
                summary.accept(step);
                if (format.equals("json")) {
                    terminal.printLine(StepJson.of(step));
                    if (!matchOnly) {
                        // Flushing detects a closed pipe, which stops the replay.
                        terminal.out().flush();
                    }
                } else {
                    text.add(step);
                }
            }

            @Override
            public void skipped(UnreadableRecord record) {
                summary.skipped(record);
                skipped.skipped(record);
            }

            @Override
            public void ignored(String why) {
                summary.ignored(why);
                skipped.ignored(why);
            }
        });
        skipped.end();
        boolean passes = replay.gate().map(GateResult::passes).orElse(summary.changed() == 0);
        // With no event, a comparison still passes if nothing needs evidence and none was lost.
        if (replay.comparedNothing()
                && (!passes || againstRecorded || !only.isBlank() || !paths.isEmpty() || summary.skippedAny())) {
            throw new InputException("No event was compared: " + whyNoEvent()
                    + replay.gate().stream()
                            .flatMap(gate -> gate.open().stream())
                            .findFirst()
                            .map(item -> ". Untested: " + item.title())
                            .orElse(""));
        }
        if (markdown != null) {
            terminal.write(places, markdown, MarkdownSummary.of(summary));
        }
        switch (format) {
            case "json" -> terminal.printLine(Json.object().set("summary", summary.toJson()));
            case "markdown" -> terminal.print(MarkdownSummary.of(summary).strip());
            default -> text.print();
        }
        return passes ? OK : FOUND;
    }

    /** The named recordings, or else the project's own. A comparison can do without any: it has other evidence. */
    static Recording recording(List<Path> paths, LayerOptions layers, boolean mayBeEmpty) {
        if (!paths.isEmpty()) {
            return new Recording(paths, false);
        }
        RecordingLibrary library = new ProjectRecordings(layers.places(), layers.studioHome()).library();
        return mayBeEmpty ? new Recording(library.files(), true) : library.all();
    }

    static OlderVersion older(String name, Places places, Terminal terminal) throws InterruptedException {
        OlderVersion older = OlderVersion.named(name, places);
        OlderVersion.movedOn(name, places).ifPresent(terminal::warn);
        return older;
    }

    private String whyNoEvent() {
        if (!only.isBlank()) {
            return "none that can be compared matches --only " + only;
        }
        if (againstRecorded) {
            return "only a transcript says what happened, and no event is from one";
        }
        return paths.isEmpty()
                ? "this project has no readable recording. Name one, or commit a corpus"
                : "the recording holds none";
    }

    private Replay replay(Terminal terminal) throws InterruptedException {
        if (jobs != null && jobs < 1) {
            throw new InputException("--jobs must be at least 1");
        }
        if (againstRecorded && (against != null || matchOnly)) {
            throw new InputException("--against-recorded goes with neither --against nor --match-only");
        }
        Configuration config = layers.load(terminal);
        Replay replay = Replay.of(config).only(Shard.parse(shard)).only(Filter.beforeRunning(only));
        if (against != null) {
            replay = replay.against(older(against, config.places(), terminal));
        }
        replay = againstRecorded ? replay.againstRecorded() : replay;
        if (matchOnly) {
            return replay;
        }
        Runners runners = running.runners(layers, terminal);
        return replay.running(
                new Replay.RunSettings(runners, running.answers(), requireNonNullElse(jobs, runners.defaultJobs())));
    }
}
