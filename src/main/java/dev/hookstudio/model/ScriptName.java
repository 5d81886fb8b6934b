package dev.hookstudio.model;

import static dev.hookstudio.text.FileNames.baseNameOnAnySystem;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.hookstudio.shell.ShellLine;
import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.WordPart;
import dev.hookstudio.shell.Wrapper;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the file name of the script that a command starts, from its words alone. Stored cases refer to these names, so
 * they must not depend on the disk or on a native parser. {@code HandlerNameTest} checks that the parser agrees.
 */
public final class ScriptName {
    private static final int SEARCHED_CHARS = 1000;

    private static final Pattern SHELL = Pattern.compile("(ba|z|da|k)?sh");
    private static final Pattern INTERPRETER = Pattern.compile(
            SHELL
                    + "|(python|pypy|py)[\\d.]*|node(js)?|(tsx|ts-node)(@.*)?|bun|deno|uv|ruby|perl|php|pwsh|powershell|fish|\\$\\{?\\w*(PYTHON|NODE)\\w*}?");

    /** The verbs of wrappers and interpreters, which come before the program. */
    private static final Set<String> VERBS =
            Wrapper.all().stream().flatMap(wrapper -> wrapper.verbs().stream()).collect(toUnmodifiableSet());

    private static final Pattern ASSIGNMENT_OPTION_OR_DURATION = Pattern.compile("(?s)(\\w+=|-).*|\\d+[smh]?");
    private static final Pattern TAKES_VALUE = Pattern.compile(
            "-[rCWXI]|-\\w*o|--(require|import|loader|preload|env-file|tsconfig|config|with[\\w-]*|python|project|directory|from|package|prefix|cwd)|-ExecutionPolicy");
    private static final Pattern SHELL_CODE_FOLLOWS = Pattern.compile("-[a-z]*c");
    private static final Pattern RUNS_NO_FILE = Pattern.compile("-[cemp]?|--(eval|print|check|test)|-Command");
    private static final Pattern SYSTEM_PROGRAM = Pattern.compile("(/usr|/opt/homebrew)?/s?bin/.*");
    private static final Pattern FILE_NAME = Pattern.compile("[^$`*?]++");
    private static final Pattern PLAIN_PROGRAM =
            Pattern.compile("(?!(cd|set|read|test|exit|true|false|if|case|for|while)$)[a-z][\\w-]{1,15}");

    private ScriptName() {}

    /** For a shell command line. A sourced file counts only if sourcing it is the last command. */
    public static Optional<String> in(String command) {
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

    /** The first program that a command line names plainly. */
    static Optional<String> firstProgram(String command) {
        return commands(command.substring(0, Math.min(command.length(), SEARCHED_CHARS))).stream()
                .map(words -> baseNameOnAnySystem(words.get(0)))
                .filter(name -> is(PLAIN_PROGRAM, name))
                .findFirst();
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
            } else if (is(INTERPRETER, name) && !is(ASSIGNMENT_OPTION_OR_DURATION, word)) {
                interpreter = name;
            } else if (!precedesProgram(word)) {
                return namesFile(word) ? fileName(word) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private static boolean precedesProgram(String word) {
        return is(ASSIGNMENT_OPTION_OR_DURATION, word)
                || VERBS.contains(word)
                || (!namesFile(word) && Wrapper.named(word).isPresent());
    }

    /** Not a program on the PATH or of the system, nor a package with its scope or version. */
    private static boolean namesFile(String word) {
        return baseNameOnAnySystem(word).equals(word)
                ? word.lastIndexOf('.') > 0 && !word.contains("@")
                : !word.startsWith("@") && !is(SYSTEM_PROGRAM, word);
    }

    /** The commands outside substitutions, and then those of here-documents, which an interpreter may be reading. */
    private static List<List<String>> commands(String text) {
        ShellLine line = ShellLine.read(text);
        return Stream.concat(
                        Stream.of(line),
                        line.hereDocuments().stream()
                                .map(document -> ShellLine.read(document.body().of(text))))
                .flatMap(lines -> lines.commands().stream())
                .filter(command -> !command.substituted() && !command.words().isEmpty())
                .map(command ->
                        command.words().stream().map(ScriptName::unquoted).toList())
                .toList();
    }

    /** Keeps backslashes before other characters than a space: they may be those of a Windows path. */
    private static String unquoted(ShellWord word) {
        return word.parts().stream()
                .map(part -> part.quoting() == WordPart.Quoting.BACKSLASH
                                && !part.text().equals(" ")
                        ? "\\" + part.text()
                        : part.text())
                .collect(joining());
    }

    private static Optional<String> fileName(String path) {
        return Optional.of(baseNameOnAnySystem(path)).filter(name -> is(FILE_NAME, name));
    }

    private static boolean is(Pattern pattern, String word) {
        return pattern.matcher(word).matches();
    }
}
