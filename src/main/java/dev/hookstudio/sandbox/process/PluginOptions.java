package dev.hookstudio.sandbox.process;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Source;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the options of a plugin reach its commands. */
final class PluginOptions {
    private static final Pattern USE = Pattern.compile("\\$\\{user_config\\.([^}]++)}");

    private PluginOptions() {}

    static Map<String, String> variables(Handler handler) {
        Map<String, String> variables = new TreeMap<>();
        options(handler)
                .forEach((key, value) -> variables.put(
                        "CLAUDE_PLUGIN_OPTION_" + key.replaceAll("\\W", "_").toUpperCase(Locale.ROOT), value));
        return variables;
    }

    /** Why Claude Code does not start the command, if an option is the cause. */
    static Optional<String> problem(Handler handler) {
        if (handler.source().plugin() == null) {
            return Optional.empty();
        }
        return USE.matcher(handler.target())
                .results()
                .filter(use -> !handler.isExecForm() || !options(handler).containsKey(use.group(1)))
                .findFirst()
                .map(use -> use.group()
                        + (handler.isExecForm()
                                ? " has no value in pluginConfigs, and the manifest's default does not count."
                                : " works in args only, not in a shell command."));
    }

    static String fill(String word, Handler handler) {
        return USE.matcher(word)
                .replaceAll(use -> Matcher.quoteReplacement(options(handler).getOrDefault(use.group(1), use.group())));
    }

    private static Map<String, String> options(Handler handler) {
        Source.Plugin plugin = handler.source().plugin();
        return plugin == null ? Map.of() : plugin.options();
    }
}
