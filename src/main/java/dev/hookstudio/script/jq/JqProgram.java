package dev.hookstudio.script.jq;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.script.flow.DecisionWords;
import dev.hookstudio.script.flow.FactCollector;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.ProcessScope;
import dev.hookstudio.text.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Splits a jq filter into tokens, since no jq grammar is bundled, and finds the environment variables that it reads.
 */
public final class JqProgram {
    private JqProgram() {}

    /** The filter, followed by the input files. Empty if the filter is read from a file. */
    public static List<PartialText> operands(List<PartialText> arguments) {
        List<PartialText> operands = new ArrayList<>();
        int at = 0;
        while (at < arguments.size()) {
            String option = arguments.get(at).text();
            if (!option.startsWith("-")) {
                operands.add(arguments.get(at));
            } else if (option.equals("--from-file") || (!option.startsWith("--") && option.contains("f"))) {
                return List.of();
            }
            at += isOneOf(option, "--arg --argjson --slurpfile --rawfile") ? 3 : isOneOf(option, "--indent -L") ? 2 : 1;
        }
        return operands;
    }

    /** The variables that {@code --arg} sets to a known word. */
    public static Map<String, String> variables(List<String> arguments) {
        Map<String, String> variables = new HashMap<>();
        for (int i = 0; i + 2 < arguments.size(); i++) {
            String value = arguments.get(i + 2);
            if (arguments.get(i).equals("--arg")
                    && (value.matches("\\w+")
                            || DecisionWords.anyOf(Stream.of(value)).isPresent())) {
                variables.put("$" + arguments.get(i + 1), value);
            }
        }
        return variables;
    }

    public static void read(String code, FactCollector facts, ProcessScope scope) {
        List<PartialText> tokens = tokens(code);
        for (int i = 0; i < tokens.size(); i++) {
            PartialText token = tokens.get(i);
            boolean key = text(tokens, i + 1).equals(":")
                    || (text(tokens, i - 1).equals("{") && isOneOf(text(tokens, i + 1), ", }"));
            if (!token.text().equals("$ENV") && (!token.text().equals("env") || key)) {
                continue;
            }
            String next = text(tokens, i + 1);
            if (next.length() > 1 && next.startsWith(".")) {
                facts.reads(
                        next.substring(1),
                        token.span().through(tokens.get(i + 1).span()),
                        scope);
            } else if (isOneOf(next, ". [") && text(tokens, i + 2).startsWith("\"")) {
                String name = text(tokens, i + 2).substring(1);
                facts.reads(name, token.span().through(tokens.get(i + 2).span()), scope);
            } else {
                facts.reads(PartialText.GAP, token.span(), scope);
            }
        }
    }

    static String text(List<PartialText> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index).text() : "";
    }

    /** Names keep their leading dot or dollar, and strings their opening quote. Interpolations are split as code. */
    static List<PartialText> tokens(String code) {
        List<PartialText> tokens = new ArrayList<>();
        Deque<Boolean> interpolations = new ArrayDeque<>();
        int at = 0;
        while (at < code.length()) {
            int start = at;
            char c = code.charAt(at++);
            if (c == '"' || (c == ')' && Boolean.TRUE.equals(interpolations.poll()))) {
                while (at < code.length() && code.charAt(at) != '"' && !code.startsWith("\\(", at)) {
                    at = Math.min(code.length(), at + (code.charAt(at) == '\\' ? 2 : 1));
                }
                boolean interpolates = code.startsWith("\\(", at);
                String content = code.substring(start + 1, at) + (interpolates ? PartialText.GAP : "");
                if (interpolates) {
                    interpolations.push(true);
                }
                at = Math.min(code.length(), at + (interpolates ? 2 : 1));
                tokens.add(new PartialText("\"" + content, new Span(start, at)));
            } else if (c == '#') {
                at = code.indexOf('\n', at) < 0 ? code.length() : code.indexOf('\n', at);
            } else if (!Character.isWhitespace(c)) {
                if (c == '(') {
                    interpolations.push(false);
                }
                while ((c == '.' || c == '$' || inName(c)) && at < code.length() && inName(code.charAt(at))) {
                    at++;
                }
                tokens.add(new PartialText(code.substring(start, at), new Span(start, at)));
            }
        }
        return tokens;
    }

    private static boolean inName(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }
}
