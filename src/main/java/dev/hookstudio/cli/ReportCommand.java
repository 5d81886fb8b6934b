package dev.hookstudio.cli;

import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.OutputFile;
import dev.hookstudio.config.draft.ParkedHandlers;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.report.Guide;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Write the team guide: one page on what runs, when, and what it stops. Runs nothing.",
        footer = {"", "Example:", "  hook-studio report --output docs/hooks.html"})
final class ReportCommand implements CliCommand {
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
        OutputFile.checkPage(config.places(), output);
        ParkedHandlers.in(config, terminal::warn);
        // The linter gets no search path: programs missing on this machine are irrelevant to the guide's readers.
        var guide = new Guide(
                config,
                Guide.cases(config, terminal::warn),
                new Linter(List.of()).lint(config).findings(),
                personal);
        boolean markdown = output.toString().matches("(?i).*\\.(md|markdown)");
        terminal.write(config.places(), output, markdown ? guide.markdown() : guide.html());
        if (json) {
            terminal.print(Json.object().put("output", output.toAbsolutePath().toString()));
        } else {
            terminal.print("Wrote " + output + ". " + Guide.ADVICE);
        }
        return OK;
    }
}
