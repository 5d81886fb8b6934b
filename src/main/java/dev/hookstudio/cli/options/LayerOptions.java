package dev.hookstudio.cli.options;

import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Places;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.text.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads layers. */
public final class LayerOptions extends HomeOption {
    @Option(names = "--project", paramLabel = "DIR", description = "The project (default: the current folder).")
    public @Nullable Path project;

    @Option(names = "--managed-dir", paramLabel = "DIR", description = "The folder of the managed settings.")
    @Nullable
    Path managedDir;

    @Option(names = "--plugin-dir", paramLabel = "DIR", description = "A plugin to load from its folder. Repeatable.")
    List<Path> pluginDirs = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, or another that the command names.")
    String format = "text";

    /** The format asked for, if it is text, json or one of the others. */
    public String format(String... others) {
        List<String> known =
                Stream.concat(Stream.of("text", "json"), Stream.of(others)).toList();
        if (!known.contains(format)) {
            throw new InputException("--format must be one of " + String.join(", ", known) + ", not " + format);
        }
        return format;
    }

    public boolean json() {
        return format().equals("json");
    }

    public Places places() {
        String moved = System.getenv().getOrDefault("CLAUDE_CONFIG_DIR", "");
        return new Places(
                folder(project != null ? project : Path.of("")),
                home(),
                home != null || moved.isEmpty() ? home().resolve(".claude") : real(Path.of(moved)),
                real(
                        managedDir != null
                                ? managedDir
                                : Path.of(OperatingSystem.current().managedDir())),
                pluginDirs.stream().map(LayerOptions::folder).toList());
    }

    /** Loads the layers, and warns about each file whose hooks cannot all be loaded. */
    public Configuration load(Terminal terminal) {
        Configuration config = Configuration.load(places());
        config.troubles().forEach(terminal::warn);
        return config;
    }

    private static Path folder(Path path) {
        if (!Files.isDirectory(path)) {
            throw new InputException(path + ": no such folder");
        }
        return real(path);
    }
}
