package dev.hookstudio.permission;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Draws command lines from the grammar in {@code everyday-shell.txt}. The same seed gives the same lines. */
public final class EverydayShell {
    private static final Pattern RULE_NAME = Pattern.compile("«[^»]+»");

    private final Map<String, List<String>> rules = new HashMap<>();
    private final Random random;

    private EverydayShell(long seed) {
        random = new Random(seed);
        List<String> choices = new ArrayList<>();
        for (String line : Resources.text(getClass(), "/permission/everyday-shell.txt")
                .lines()
                .toList()) {
            if (line.startsWith("«")) {
                choices = new ArrayList<>();
                rules.put(line, choices);
            } else if (line.startsWith(" ")) {
                choices.addAll(List.of(line.strip().split(" ¦ ")));
            }
        }
    }

    static List<String> lines(long seed, int count) {
        var grammar = new EverydayShell(seed);
        return Stream.generate(() -> grammar.expand("«line»").replace('⏎', '\n'))
                .distinct()
                .limit(count)
                .toList();
    }

    /** Takes a seed and a count, and prints a recording for {@code hook-studio verify}. */
    public static void main(String[] arguments) {
        for (String line : lines(Long.parseLong(arguments[0]), Integer.parseInt(arguments[1]))) {
            ObjectNode event = Json.object()
                    .put("hook_event_name", "PreToolUse")
                    .put("cwd", "/srv/shop")
                    .put("tool_name", "Bash");
            event.putObject("tool_input").put("command", line);
            System.out.println(Json.compact(event));
        }
    }

    private String expand(String text) {
        return RULE_NAME.matcher(text).replaceAll(name -> {
            List<String> choices = requireNonNull(rules.get(name.group()), name.group());
            return Matcher.quoteReplacement(expand(choices.get(random.nextInt(choices.size()))));
        });
    }
}
