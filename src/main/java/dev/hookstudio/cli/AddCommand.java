package dev.hookstudio.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.cli.options.EditOptions;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Add a handler to a file, as one insertion that leaves every other byte alone.",
        footer = {
            "",
            "Example:",
            "  hook-studio add --file .claude/settings.json --event PreToolUse --matcher Bash \\",
            "    --handler '{\"type\": \"command\", \"command\": \"guard.sh\"}'"
        })
final class AddCommand implements CliCommand {
    @Mixin
    EditOptions target;

    @Option(
            names = "--matcher",
            paramLabel = "MATCHER",
            description = "What the handler's group matches (default: everything).")
    String matcher = "";

    @Option(names = "--handler", required = true, paramLabel = "JSON", description = "The handler.")
    String handler;

    @Override
    public int run(Terminal terminal) {
        if (Catalogue.find(target.event).isEmpty()) {
            throw new InputException("--event: " + target.event + " is not an event"
                    + Words.nearest(target.event, Catalogue.names())
                            .map(name -> "; did you mean " + name + "?")
                            .orElse(""));
        }
        JsonNode fields;
        try {
            fields = Json.parse(handler);
        } catch (SyntaxException e) {
            throw e.in("--handler", handler);
        }
        HandlerType.problem(fields).ifPresent(problem -> {
            throw new InputException("--handler: " + problem);
        });
        boolean added = target.save(document -> HookEdits.addOnce(document, target.event, matcher, fields));
        terminal.print(
                added
                        ? "Added a " + target.event + " handler to " + target.file + "."
                        : "Nothing changed: " + target.file + " has this handler already.");
        return OK;
    }
}
