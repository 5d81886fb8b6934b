package dev.hookstudio.script.bash;

import static dev.hookstudio.text.Words.isOneOf;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.TextGaps;
import java.util.Iterator;
import java.util.List;

/** What {@code echo} and {@code printf} print, and which commands read the environment. */
final class BashBuiltins {
    private BashBuiltins() {}

    /** Whether a command lists the variables, or fills in those that some text names. */
    static boolean readsUnnamedVariables(String program, List<String> arguments) {
        return switch (program) {
            case "set", "env" -> arguments.isEmpty();
            case "compgen" -> arguments.contains("-e") || arguments.contains("-v");
            case "eval" -> arguments.stream().anyMatch(word -> word.contains("$"));
            default -> program.equals("envsubst");
        };
    }

    static String echo(List<String> arguments) {
        return PartialText.bounded(arguments.stream()
                .dropWhile(word -> isOneOf(word, "-e -n -E -ne -en"))
                .collect(joining(" ")));
    }

    static String printf(List<String> arguments) {
        Iterator<String> words = arguments.stream().dropWhile("--"::equals).iterator();
        String format = words.hasNext() ? words.next() : "";
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < format.length() && text.length() < ScriptReader.SIZE_LIMIT) {
            char c = format.charAt(at++);
            if (at == format.length() || (c != '%' && c != '\\')) {
                text.append(c);
                continue;
            }
            char next = format.charAt(at++);
            if (c == '\\' || next == '%') {
                text.append(next == 'n' ? '\n' : next == 't' ? '\t' : next);
            } else {
                String word = words.hasNext() ? words.next() : "";
                text.append(next == 's' ? word : TextGaps.derived(word));
            }
        }
        return PartialText.bounded(text.toString().stripTrailing() + (words.hasNext() ? PartialText.GAP : ""));
    }
}
