package dev.hookstudio.model;

import static dev.hookstudio.text.FileNames.baseNameOnAnySystem;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the file name of the script that a command starts, from its words alone. Stored cases refer to these names, so
 * they must not depend on the disk or on a native parser. {@code HandlerNameTest} checks that the parser agrees.
 */
final class ScriptName {
    private static final int SEARCHED_CHARS = 1000;

    /** A word with its quotes and substitutions, or else one character that ends a command. */
    private static final Pattern TOKEN = Pattern.compile(
            "((?:\"(?:[^\"\\\\$]++|\\$\\([^)]*+\\)|\\\\.|\\$)*+\"|'[^']*+'|\\$\\([^)]*+\\)|\\\\.|[<>]&|[^\\s;&|()])++)|[;&|()\\n]");

    private static final Pattern SHELL = Pattern.compile("(ba|z|da|k)?sh");
    private static final Pattern INTERPRETER = Pattern.compile(
            SHELL
                    + "|(python|pypy|py)[\\d.]*|node(js)?|(tsx|ts-node)(@.*)?|bun|deno|uv|ruby|perl|php|pwsh|powershell|fish|\\$\\{?\\w*(PYTHON|NODE)\\w*}?");

    /** Words after which the program is still to come: keywords, wrappers and their verbs, options, durations. */
    private static final Pattern BEFORE_PROGRAM = Pattern.compile(
            "if|then|elif|else|do|[!{]|exec|command|nohup|setsid|time|env|cross-env|nice|stdbuf|sudo|xargs|g?timeout|npx|bunx|pnpx|npm|pnpm|yarn|uvx|poetry|pipenv|pdm|hatch|pipx|bundle|run|dlx|x|\\d+[smh]?");

    private static final Pattern ASSIGNMENT_OR_OPTION = Pattern.compile("(?s)(\\w+=|-|\\d?[<>]).*");
    private static final Pattern TAKES_VALUE = Pattern.compile(
            "-[rCWXI]|-\\w*o|--(require|import|loader|preload|env-file|tsconfig|config|with[\\w-]*|python|project|directory|from|package|prefix|cwd)|-ExecutionPolicy|\\d?[<>]+");
    private static final Pattern SHELL_CODE_FOLLOWS = Pattern.compile("-[a-z]*c");
    private static final Pattern RUNS_NO_FILE = Pattern.compile("-[cemp]?|--(eval|print|check|test)|-Command");
    private static final Pattern SYSTEM_PROGRAM = Pattern.compile("(/usr|/opt/homebrew)?/s?bin/.*");
    private static final Pattern FILE_NAME = Pattern.compile("[^$`*?]++");

    private ScriptName() {}

    /** For a shell command line. A sourced file counts only if sourcing it is the last command. */
    static Optional<String> in(String command) {
        List<List<String>> commands = commands(command.substring(0, Math.min(command.length(), SEARCHED_CHARS)));
        return commands.stream()
                .flatMap(words -> among(words).stream())
                .findFirst()
                .or(() -> commands.stream()
                        .reduce((earlier, later) -> later)
                        .filter(last ->
                                last.size() > 1 && List.of(".", "source").contains(last.get(0)))
                        .flatMap(last -> fileName(last.get(1))));
    }

    /** For the words of one simple command. */
    static Optional<String> among(List<String> words) {
        String interpreter = "";
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            String name = baseNameOnAnySystem(word);
            boolean shell = is(SHELL, interpreter);
            if (shell && is(SHELL_CODE_FOLLOWS, word)) {
                return words.stream().skip(at + 1L).findFirst().flatMap(ScriptName::in);
            } else if (shell ? word.equals("-n") : !interpreter.isEmpty() && is(RUNS_NO_FILE, word)) {
                return Optional.empty();
            } else if (is(TAKES_VALUE, word)) {
                at++;
            } else if (!precedesProgram(word)) {
                if (!is(INTERPRETER, name)) {
                    return namesFile(word) ? fileName(word) : Optional.empty();
                }
                interpreter = name;
            }
        }
        return Optional.empty();
    }

    private static boolean precedesProgram(String word) {
        return is(ASSIGNMENT_OR_OPTION, word)
                || is(BEFORE_PROGRAM, is(SYSTEM_PROGRAM, word) ? baseNameOnAnySystem(word) : word);
    }

    /** Not a program on the PATH or of the system, nor a package with its scope or version. */
    private static boolean namesFile(String word) {
        return baseNameOnAnySystem(word).equals(word)
                ? word.lastIndexOf('.') > 0 && !word.contains("@")
                : !word.startsWith("@") && !is(SYSTEM_PROGRAM, word);
    }

    private static List<List<String>> commands(String text) {
        List<List<String>> commands = new ArrayList<>();
        List<String> words = new ArrayList<>();
        Matcher token = TOKEN.matcher(text.replace("\\\n", "") + "\n");
        while (token.find()) {
            if (token.group(1) != null) {
                words.add(unquoted(token.group()));
            } else if (!words.isEmpty()) {
                commands.add(List.copyOf(words));
                words.clear();
            }
        }
        return commands;
    }

    /** Keeps nested quotes, since the word may itself be shell code. */
    private static String unquoted(String word) {
        return (word.startsWith("'")
                        ? word.replace("'", "")
                        : word.replace("\\\"", "'").replace("\"", ""))
                .replace("\\ ", " ");
    }

    private static Optional<String> fileName(String path) {
        return Optional.of(baseNameOnAnySystem(path)).filter(name -> is(FILE_NAME, name));
    }

    private static boolean is(Pattern pattern, String word) {
        return pattern.matcher(word).matches();
    }
}
