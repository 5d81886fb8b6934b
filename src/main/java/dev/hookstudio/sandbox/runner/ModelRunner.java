package dev.hookstudio.sandbox.runner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Execution.Ending;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.system.SearchPath;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers prompt and agent handlers with an assumed verdict, or through the user's own Claude Code. */
public record ModelRunner(
        HandlerRunner.Stage stage, @Nullable Path program) {
    private static final String SCHEMA = """
            {"type":"object","required":["ok"],"properties":{"ok":{"type":"boolean"},"reason":{"type":"string"},"impossible":{"type":"boolean"}}}""";

    public Execution run(Invocation invocation) throws InterruptedException {
        String question = invocation.handler().text("prompt");
        String event = Json.compact(invocation.event().input());
        String prompt =
                question.contains("$ARGUMENTS") ? question.replace("$ARGUMENTS", event) : question + "\n\n" + event;
        if (!stage.answers().model().isMissingNode()) {
            return verdict(stage.answers().model(), 0, "The answer was assumed.", prompt);
        }
        if (program == null) {
            return Execution.without(Ending.UNANSWERED, "It needs a model, or an assumed answer", prompt);
        }
        try {
            return ask(program, invocation, prompt);
        } catch (IOException | SyntaxException e) {
            String why = Words.brief(e.getMessage() + " " + invocation.stderr().text(), 200);
            return Execution.without(Ending.UNANSWERED, program + " gave no verdict: " + why, prompt);
        }
    }

    private Execution ask(Path claude, Invocation invocation, String prompt) throws IOException, InterruptedException {
        Handler handler = invocation.handler();
        // The model's name comes from a project's file, so it must not be able to pass for an option.
        String model = handler.text("model").matches("\\w.*") ? handler.text("model") : "haiku";
        List<String> argv = List.of(
                claude.toString(),
                "-p",
                "--output-format",
                "json",
                "--json-schema",
                SCHEMA,
                "--tools",
                handler.type() == HandlerType.AGENT ? "Read,Grep,Glob" : "",
                "--max-turns",
                "50",
                "--model",
                model,
                "--no-session-persistence",
                "--safe-mode",
                "--strict-mcp-config");
        Path project = stage.config().places().project();
        Duration timeout = invocation.timeout().plusSeconds(30);
        var launch = new Launch(argv, project, SearchPath.current().environment(), prompt, timeout);
        Launch.Exit exit = Processes.run(launch, invocation.stdout(), invocation.stderr());
        if (exit.code() == null) {
            throw new IOException("it took too long.");
        }
        JsonNode answer = Json.parse(invocation.stdout().text());
        if (!answer.path("structured_output").path("ok").isBoolean()) {
            throw new IOException(answer.path("result").asText());
        }
        String note = "Asked of " + model + ". A model may answer otherwise next time.";
        return verdict(answer.path("structured_output"), exit.millis(), note, prompt);
    }

    private static Execution verdict(JsonNode verdict, long millis, String note, String prompt) {
        return Execution.of(Ending.ANSWERED, Json.compact(verdict), millis, note, prompt);
    }
}
