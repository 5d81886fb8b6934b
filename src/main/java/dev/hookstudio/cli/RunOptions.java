package dev.hookstudio.cli;

import dev.hookstudio.config.Preferences;
import dev.hookstudio.dispatch.Answers;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.sandbox.Sandbox;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs handlers. */
final class RunOptions {
    @Option(names = "--allow-network", description = "Send HTTP handlers, and give commands a network.")
    boolean network;

    @Option(
            names = "--assume",
            paramLabel = "JSON",
            description = "The answer of every prompt and agent handler, such as {\"ok\": false, \"reason\": \"no\"}.")
    @Nullable
    String assume;

    @Option(
            names = "--model-program",
            paramLabel = "PATH",
            description = "Ask prompt and agent handlers through this Claude Code program.")
    @Nullable
    Path modelProgram;

    @Option(
            names = "--no-sandbox",
            description = "Run handlers on this machine itself, with your files and your network.")
    boolean noSandbox;

    Answers answers() {
        try {
            return assume == null ? Answers.NONE : Answers.of(Json.object().set("model", Json.parse(assume)));
        } catch (InputException e) {
            throw new InputException("--assume: " + e.getMessage(), e);
        }
    }

    Grants grants(LayerOptions layers) {
        Grants granted =
                new Preferences(layers.studioHome()).grants(layers.places().project());
        return network ? granted.withNetwork() : granted;
    }

    HandlerRunner.Factory runners(LayerOptions layers) {
        return new Runners(
                noSandbox ? null : Sandbox.ofThisSystem(),
                grants(layers),
                modelProgram == null ? null : modelProgram.toAbsolutePath());
    }
}
