package dev.hookstudio.sandbox.process;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What Claude Code starts for a command handler, or why it starts nothing. */
public final class HandlerCommand {
    private HandlerCommand() {}

    /** Why Claude Code reports an error without starting it, if it does. */
    public static Optional<String> problem(Handler handler, Places places) {
        if (handler.target().contains("\0")) {
            return Optional.of("A command cannot hold a NUL character.");
        }
        Map<String, String> known = handler.source().placeholders(places);
        return Stream.of("CLAUDE_PLUGIN_ROOT", Launch.PLUGIN_DATA)
                .filter(name -> !known.containsKey(name) && handler.target().contains("${" + name + "}"))
                .findFirst()
                .map(name ->
                        "${" + name + "} has no value outside a plugin, so Claude Code does not start the command.")
                .or(() -> PluginOptions.problem(handler));
    }

    public static List<String> argv(Handler handler, Places places, Map<String, String> variables) {
        String command = handler.text("command");
        if (!handler.isExecForm()) {
            OperatingSystem system = OperatingSystem.current();
            return handler.text("shell").equals("powershell")
                    ? system.powerShell(command, variables)
                    : system.shell(wrapped(command, variables.getOrDefault("CLAUDE_CODE_SHELL_PREFIX", "")), variables);
        }
        List<String> argv = new ArrayList<>(List.of(command));
        argv.addAll(Json.texts(handler.fields().path("args")));
        handler.source()
                .placeholders(places)
                .forEach((name, value) -> argv.replaceAll(word -> word.replace("${" + name + "}", value)));
        argv.replaceAll(word -> PluginOptions.fill(word, handler));
        return argv;
    }

    /** The prefix gets the command as one argument. All before its last flag is taken for the program's name. */
    private static String wrapped(String command, String prefix) {
        if (prefix.isEmpty()) {
            return command;
        }
        int flag = prefix.lastIndexOf(" -");
        int end = flag > 0 ? flag : prefix.length();
        return Words.shellQuoted(prefix.substring(0, end)) + prefix.substring(end) + " " + Words.shellQuoted(command);
    }
}
