package dev.hookstudio.cli;

import dev.hookstudio.config.Configuration;
import dev.hookstudio.config.SafeWriter;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.report.Guide;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Write the team guide: one page on what runs, when, and what it stops. Runs nothing.",
        footer = {"", "Example:", "  hook-studio report --output docs/hooks.html"})
final class ReportCommand implements Job {
    @Mixin
    LayerOptions layers;

    @Option(
            names = "--output",
            required = true,
            paramLabel = "FILE",
            description = "The page to write: Markdown if it ends in .md, otherwise HTML.")
    Path output = Path.of("");

    @Option(
            names = "--personal",
            description = "Include your own layers: User, Local, and your agents, skills and plugins.")
    boolean personal;

    @Override
    public int run(Terminal terminal) {
        boolean json = layers.json();
        Configuration config = layers.load(terminal);
        if (Files.isDirectory(output)
                || config.file(output.toAbsolutePath().normalize()).isPresent()) {
            throw new InputException(output + ": a folder or a file of hooks, so it was not overwritten");
        }
        // Which programs this machine lacks is no news to a teammate, so the linter gets no search path.
        var guide = new Guide(
                config,
                Guide.cases(config, terminal::warn),
                new Linter(List.of()).lint(config).findings(),
                personal);
        boolean markdown = output.toString().matches("(?i).*\\.(md|markdown)");
        SafeWriter.write(output, markdown ? guide.markdown() : guide.html());
        if (json) {
            terminal.print(Json.object().put("output", output.toAbsolutePath().toString()));
        } else {
            terminal.print("Wrote " + output + ". " + Guide.ADVICE);
        }
        return OK;
    }
}
