package dev.hookstudio.permission;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.Wrapper;
import dev.hookstudio.text.Json;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code permission_suggestions} of a PermissionRequest: what "always allow" would save. */
final class PermissionSuggestions {
    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][a-z0-9]*+(?:-[a-z0-9]++)*+");

    private PermissionSuggestions() {}

    static ArrayNode none() {
        return Json.object().arrayNode();
    }

    static ArrayNode forCommands(Stream<ShellCommand> uncovered, String line) {
        return addRules(uncovered
                .map(command -> pattern(command, line))
                .distinct()
                .map(pattern -> rule("Bash").put("ruleContent", pattern))
                .toList());
    }

    static ArrayNode forTool(ToolCall call) {
        if (call.writes()) {
            ArrayNode suggestions = none();
            suggestions
                    .addObject()
                    .put("type", "setMode")
                    .put("mode", "acceptEdits")
                    .put("destination", "session");
            return suggestions;
        }
        ObjectNode rule = rule(call.tool());
        return addRules(
                call.reads()
                        ? List.of()
                        : List.of(call.host().isEmpty() ? rule : rule.put("ruleContent", "domain:" + call.host())));
    }

    private static String pattern(ShellCommand command, String line) {
        List<ShellWord> words = command.words();
        boolean hasSubcommand = words.size() > 1
                && SUBCOMMAND.matcher(words.get(1).raw()).matches()
                && !words.get(0).isAssignment()
                && Wrapper.named(words.get(0).text())
                        .filter(wrapper -> !wrapper.is(Wrapper.Quality.LAUNCHER))
                        .isEmpty();
        return hasSubcommand
                ? ShellWord.raws(words.subList(0, 2)) + " *"
                : command.span().of(line);
    }

    private static ObjectNode rule(String tool) {
        return Json.object().put("toolName", tool);
    }

    private static ArrayNode addRules(List<ObjectNode> rules) {
        ArrayNode suggestions = none();
        if (!rules.isEmpty()) {
            ObjectNode suggestion = suggestions.addObject().put("type", "addRules");
            suggestion.putArray("rules").addAll(rules);
            suggestion.put("behavior", "allow").put("destination", "localSettings");
        }
        return suggestions;
    }
}
