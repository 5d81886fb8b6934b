package dev.hookstudio.cli;

import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.Terminal;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "hook-studio",
        synopsisSubcommandLabel = "[COMMAND]",
        abbreviateSynopsis = true,
        description = "Edit, test and replay Claude Code hooks. With no command, the window opens.",
        footer = {
            "",
            "Examples:",
            "  hook-studio .                        open this project in the window",
            "  hook-studio lint                     find the guards that do not guard",
            "  hook-studio run event.json           see what one event does",
            "  hook-studio replay --against HEAD    see which past calls your change decides otherwise",
            "",
            "Exit codes: 0 done, 1 a finding, a failed case or a changed decision, 2 could not do the job."
        })
final class WindowCommand implements CliCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Parameters(arity = "0..1", paramLabel = "PROJECT", description = "The project to open.")
    @Nullable
    Path project;

    @Mixin
    LayerOptions layers;

    private final Cli.Window window;

    WindowCommand(Cli.Window window) {
        this.window = window;
    }

    @Override
    public int run(Terminal terminal) {
        layers.project = project == null ? layers.project : project;
        window.open(layers.places(), layers.studioHome(), layers.project != null);
        return OK;
    }
}
