package dev.hookstudio.match;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Span;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file that a command handler starts.
 *
 * @param word the path as it is written in the command
 * @param interpreter the program that reads it, such as {@code python3}; empty if the file is started itself
 * @param relative whether it is found from the working folder, which is here taken to be the project
 */
public record ScriptCall(Path file, Shell.Word word, String interpreter, boolean relative) {
    private static final Pattern INTERPRETER =
            Pattern.compile("(ba|z|da)?sh|source|\\.|python[\\d.]*|node|bun|deno|tsx|ruby|perl|php|pwsh|uv");
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)(?::?-[^}]*)?})");
    private static final Set<String> INLINE_CODE = Set.of("-c", "-lc", "-ec", "-e", "-m", "-p", "--eval", "-Command");

    /** The files that can be told without running anything. */
    public static List<ScriptCall> of(Handler handler, Places places) {
        if (handler.type() != HandlerType.COMMAND) {
            return List.of();
        }
        List<ScriptCall> calls = new ArrayList<>();
        boolean moved = false;
        for (List<Shell.Word> words : commands(handler)) {
            String program = words.get(0).text();
            String name = program.substring(program.lastIndexOf('/') + 1);
            boolean interprets = INTERPRETER.matcher(name).matches();
            Optional<Shell.Word> word = interprets
                    ? script(words)
                    : Optional.of(words.get(0)).filter(first -> first.text().contains("/"));
            Optional<ScriptCall> call = word.flatMap(found -> resolve(found, interprets ? name : "", handler, places));
            if (call.isPresent() && !(moved && call.get().relative())) {
                calls.add(call.get());
            }
            moved |= program.equals("cd");
        }
        return calls;
    }

    /** The variables that Claude Code gives a handler to find its files with. */
    public static Map<String, String> placeholders(Source source, Places places) {
        Map<String, String> values = new LinkedHashMap<>(
                Map.of("CLAUDE_PROJECT_DIR", places.project().toString()));
        if (source.plugin() != null) {
            values.put("CLAUDE_PLUGIN_ROOT", source.plugin().root().toString());
            values.put("CLAUDE_PLUGIN_DATA", source.plugin().data().toString());
        }
        return values;
    }

    /** The words of each simple command, from the program on. */
    public static List<List<Shell.Word>> commands(Handler handler) {
        if (handler.isExecForm()) {
            return List.of(Stream.concat(
                            Stream.of(handler.text("command")),
                            Json.texts(handler.fields().path("args")).stream())
                    .map(text -> new Shell.Word(text, text, new Span(0, text.length())))
                    .toList());
        }
        return Shell.scan(handler.text("command")).commands().stream()
                .map(Shell.Command::unwrapped)
                .map(words ->
                        words.size() > 1 && words.get(0).text().equals("exec") ? words.subList(1, words.size()) : words)
                .filter(words -> !words.isEmpty())
                .toList();
    }

    private static Optional<Shell.Word> script(List<Shell.Word> words) {
        return words.stream()
                .skip(1)
                .takeWhile(word -> !INLINE_CODE.contains(word.text()))
                .filter(word ->
                        !word.text().startsWith("-") && word.text().matches("(?s).*(/.*|\\.[a-z][a-z0-9]{0,3})"))
                .findFirst();
    }

    private static Optional<ScriptCall> resolve(Shell.Word word, String interpreter, Handler handler, Places places) {
        Map<String, String> values = placeholders(handler.source(), places);
        String path = word.text();
        if (!handler.isExecForm()) {
            values.put("HOME", places.home().toString());
            path = word.raw().startsWith("~/") ? "$HOME" + path.substring(1) : path;
        }
        Matcher variables = VARIABLE.matcher(path);
        Function<MatchResult, String> name =
                found -> requireNonNullElse(found.group(1), String.valueOf(found.group(2)));
        boolean known = variables.results().allMatch(found -> values.containsKey(name.apply(found)));
        if (!known || variables.replaceAll("").matches("(?s).*([$`*?\\\\\\x00]|://).*")) {
            return Optional.empty();
        }
        try {
            Path file = Path.of(variables.replaceAll(found -> Matcher.quoteReplacement(values.get(name.apply(found)))));
            return Optional.of(
                    new ScriptCall(places.project().resolve(file).normalize(), word, interpreter, !file.isAbsolute()));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
