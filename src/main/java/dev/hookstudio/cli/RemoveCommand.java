package dev.hookstudio.cli;

import dev.hookstudio.cli.options.EditOptions;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Remove a handler, and any group, event or hooks key that this empties.",
        footer = {
            "",
            "Example:",
            "  hook-studio remove --file .claude/settings.json --event PreToolUse --command guard.sh"
        })
final class RemoveCommand implements CliCommand {
    @Mixin
    EditOptions target;

    @Option(
            names = "--command",
            required = true,
            paramLabel = "TEXT",
            description = "The handler's command, URL or prompt, as written. Of several, the last goes.")
    String command;

    @Override
    public int run(Terminal terminal) {
        target.save(document ->
                HookFileReader.read(Source.settings(Layer.PLUGIN, target.file), document.text()).handlers().stream()
                        .filter(handler -> handler.event().equals(target.event)
                                && (handler.target().equals(command)
                                        || command.equals(
                                                handler.fields().path("command").textValue())))
                        .reduce((earlier, later) -> later)
                        .map(handler -> HookEdits.remove(document, handler.pointer()))
                        .orElseThrow(() -> new InputException(
                                target.file + ": no " + target.event + " handler has that command")));
        terminal.print("Removed a " + target.event + " handler from " + target.file + ".");
        return OK;
    }
}
