package dev.hookstudio.cli.options;

import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs handlers. */
public final class RunOptions {
    @Option(names = "--allow-network", description = "Send HTTP handlers, and give commands a network.")
    boolean network;

    @Option(
            names = "--allow-path",
            paramLabel = "PATH",
            description = "Let handlers read this file or folder. Repeatable.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--allow-env", paramLabel = "NAME", description = "Pass this variable on to handlers. Repeatable.")
    List<String> variables = new ArrayList<>();

    @Option(
            names = "--no-watch",
            description = "Take no footprints: true times, and no word on what the sandbox withheld.")
    boolean noWatch;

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
    public boolean noSandbox;

    public final Sandbox sandbox = Sandbox.ofThisSystem();

    public CannedAnswers answers() {
        try {
            return assume == null
                    ? CannedAnswers.NONE
                    : CannedAnswers.of(Json.object().set("model", Json.parse(assume)));
        } catch (InputException e) {
            throw new InputException("--assume: " + e.getMessage(), e);
        }
    }

    Grants grants(LayerOptions layers) {
        return addedTo(
                new Preferences(layers.studioHome()).grants(layers.places().project()), layers);
    }

    /** These grants, and those that the options give. */
    public Grants addedTo(Grants stored, LayerOptions layers) {
        Grants granted = stored;
        for (Path path : paths) {
            Path named =
                    path.startsWith("~") ? layers.home().resolve(Path.of("~").relativize(path)) : path;
            if (!Files.exists(named)) {
                throw new InputException("--allow-path: " + path + ": no such file or folder");
            }
            granted = granted.with(new Withheld(
                    Withheld.Resource.PATH, named.toAbsolutePath().normalize().toString()));
        }
        for (String name : variables) {
            if (name.isEmpty() || name.contains("=")) {
                throw new InputException("--allow-env takes only a name; the value comes from your environment");
            }
            granted = granted.with(new Withheld(Withheld.Resource.VARIABLE, name));
        }
        return network ? granted.withNetwork() : granted;
    }

    public Runners runners(LayerOptions layers, Terminal terminal) throws InterruptedException {
        return runners(grants(layers), terminal);
    }

    public Runners runners(Grants granted, Terminal terminal) throws InterruptedException {
        if (!noSandbox && !noWatch) {
            sandbox.status().whyUnwatched().ifPresent(terminal::warn);
        }
        return new Runners(
                noSandbox ? null : sandbox,
                granted,
                modelProgram == null ? null : modelProgram.toAbsolutePath(),
                !noWatch);
    }
}
