package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.SkippedRecords;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.verify.DistinctCalls;
import dev.hookstudio.verify.Verification;
import dev.hookstudio.verify.Verification.VerifiedCall;
import dev.hookstudio.verify.Verifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Ask your Claude Code what the rules make of each distinct call, and compare with the studio.",
        footer = {"", "No call is carried out, and no account is used. Exit 1 if the two disagree."})
final class VerifyCommand implements CliCommand {
    private static final int PROGRESS_STEP = 100;

    @Option(names = "--claude", required = true, paramLabel = "PATH", description = "The Claude Code program.")
    Path program = Path.of("");

    @Parameters(
            paramLabel = "RECORDING",
            description = "Files or folders (default: the project's transcripts and .claude/logs).")
    List<Path> paths = new ArrayList<>();

    /** Known only so that it is refused with the reason. */
    @Option(names = "--no-sandbox", hidden = true)
    boolean noSandbox;

    @Mixin
    LayerOptions layers;

    @Override
    public int run(Terminal terminal) throws InterruptedException {
        if (noSandbox) {
            throw new InputException(
                    "--no-sandbox does not apply: only the sandbox keeps calls from being carried out");
        }
        boolean json = layers.json();
        Configuration config = layers.load(terminal);
        List<HookEvent> calls = read(config.places(), terminal);
        Verification result = new Verifier(Sandbox.ofThisSystem(), program, config.places())
                .verify(config, calls, done -> {
                    if (done % PROGRESS_STEP == 0) {
                        terminal.warn("Asked about " + done + " of " + calls.size() + " calls.");
                    }
                });
        if (json) {
            printJson(result, terminal);
        } else {
            printText(result, terminal);
        }
        return result.count(VerifiedCall::differs) > 0 ? FOUND : OK;
    }

    private List<HookEvent> read(Places places, Terminal terminal) throws InterruptedException {
        Recording recording = paths.isEmpty()
                ? new ProjectRecordings(places, layers.studioHome()).library().history()
                : new Recording(paths, false);
        var calls = new DistinctCalls();
        var skipped = new SkippedRecords(terminal);
        recording.readRelocated(places, Recording.EventSink.of(skipped, entry -> calls.add(entry.event())));
        skipped.end();
        return calls.list();
    }

    private static void printJson(Verification result, Terminal terminal) {
        for (VerifiedCall call : result.calls()) {
            ObjectNode line = Json.object().set("event", call.event().input());
            line.put("studio", Words.id(call.studio()))
                    .put("client", Words.id(call.client().verdict()));
            terminal.printLine(
                    call.isAnswered() ? line : line.put("why", call.client().why()));
        }
        ObjectNode summary = Json.object()
                .put("release", result.release())
                .put("calls", result.calls().size())
                .put("differ", result.count(VerifiedCall::differs))
                .put("settled", result.count(VerifiedCall::isSettled))
                .put("unanswered", result.count(call -> !call.isAnswered()));
        terminal.printLine(Json.object().set("summary", summary));
    }

    private static void printText(Verification result, Terminal terminal) {
        terminal.print(result.headline());
        for (VerifiedCall call : result.calls()) {
            if (!call.agrees()) {
                terminal.print("\n" + call.event().tool() + "  "
                        + Words.brief(call.event().subject().replace("\n", "\\n"), 200));
                String why = call.isAnswered() ? "" : " (" + call.client().why() + ")";
                terminal.print(
                        2,
                        "Studio: " + Words.id(call.studio()) + ". Claude Code: "
                                + Words.id(call.client().verdict()) + why + ".");
            }
        }
    }
}
