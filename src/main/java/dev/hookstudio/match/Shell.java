package dev.hookstudio.match;

import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * The simple commands in a shell text.
 *
 * @param dynamic whether it has a {@code for} loop or a computed command name
 * @param substitutes whether it has a command substitution
 */
public record Shell(List<Command> commands, boolean dynamic, boolean substitutes) {
    private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*+\\+?=.*", Pattern.DOTALL);

    /** Each wrapper, with its options that take a value. */
    private static final Map<String, List<String>> WRAPPERS = Map.of(
            "env",
            List.of("-u", "-C"),
            "sudo",
            List.of("-u", "-g", "-h", "-p", "-C", "-D"),
            "nohup",
            List.of(),
            "time",
            List.of("-f", "-o"),
            "timeout",
            List.of("-s", "-k"),
            "xargs",
            List.of("-I", "-n", "-P", "-L", "-d", "-s", "-a", "-E"));

    /**
     * One word.
     *
     * @param text without its quotes; variables and substitutions stay as written
     */
    public record Word(String text, String raw, Span span) {
        private boolean isAssignment() {
            return raw.indexOf('=') > 0 && ASSIGNMENT.matcher(raw).matches();
        }
    }

    /** A command and its arguments, and apart from them the targets of its redirections. */
    public record Command(List<Word> words, List<Word> redirects) {
        /** The words from the program on, past assignments and wrappers. */
        public List<Word> unwrapped() {
            List<Integer> starts = starts();
            return words.subList(starts.get(starts.size() - 1), words.size());
        }

        /** The texts that a rule may match: with and without each wrapper, with and without quotes. */
        void addForms(List<String> forms) {
            for (int start : starts()) {
                var plain = new StringJoiner(" ");
                var quoted = new StringJoiner(" ");
                for (Word word : words.subList(start, words.size())) {
                    plain.add(word.text());
                    quoted.add(word.raw());
                }
                forms.add(plain.toString());
                if (quoted.length() != plain.length()) {
                    forms.add(quoted.toString());
                }
            }
        }

        private List<Integer> starts() {
            List<Integer> starts = new ArrayList<>(List.of(0));
            int at = 0;
            while (at < words.size() && starts.size() < Json.MAX_DEPTH) {
                while (at < words.size() && words.get(at).isAssignment()) {
                    at++;
                }
                if (at > 0) {
                    starts.add(at);
                }
                String program = at < words.size() ? words.get(at).text() : "";
                List<String> valued = WRAPPERS.get(program);
                if (valued == null) {
                    break;
                }
                for (at++; at < words.size() && words.get(at).text().startsWith("-"); at++) {
                    at += valued.contains(words.get(at).text()) ? 1 : 0;
                }
                at += program.equals("timeout") ? 1 : 0;
            }
            return starts;
        }
    }

    public static Shell scan(String text) {
        return new ShellScanner(text).scan();
    }
}
