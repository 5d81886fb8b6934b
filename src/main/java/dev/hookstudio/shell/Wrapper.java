package dev.hookstudio.shell;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.FileNames;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A program that only starts another, such as {@code timeout}: a row of {@code wrappers.json}.
 *
 * @param verbs the words of which one must follow its name, as in {@code uv run}; empty if it needs none
 * @param valued its options that take a value
 * @param queries the options with which it starts nothing
 * @param operands how many arguments of its own follow the options
 */
public record Wrapper(
        String name,
        List<String> verbs,
        List<String> valued,
        List<String> queries,
        int operands,
        List<Quality> qualities) {
    private static final Map<String, Wrapper> ALL = new LinkedHashMap<>();

    public enum Quality {
        /** Claude Code's deny and ask rules look through it. */
        DENY_RULES,
        /** Its allow rules do. */
        ALLOW_RULES,
        /** Its allow rules do if the wrapper has no options. */
        ALLOW_RULES_WITHOUT_OPTIONS,
        /** A handler's {@code if} does. */
        IF_RULES,
        /** It is part of the shell, so nothing has to be installed. */
        BUILTIN,
        /** It takes {@code NAME=value} before the program. */
        ASSIGNS,
        /** It belongs to a package manager, and people think of it as the command. */
        LAUNCHER,
        /** What it starts is a package, unless it is written as a path. */
        RUNS_PACKAGES
    }

    static {
        for (JsonNode row : Json.parse(Resources.text(Wrapper.class, "wrappers.json"))) {
            List<Quality> qualities =
                    words(row, "qualities").stream().map(Quality::valueOf).toList();
            int operands = row.path("operands").asInt();
            for (String name : words(row, "names")) {
                ALL.put(
                        name,
                        new Wrapper(
                                name,
                                words(row, "verbs"),
                                words(row, "valued"),
                                words(row, "queries"),
                                operands,
                                qualities));
            }
        }
    }

    public static Collection<Wrapper> all() {
        return Collections.unmodifiableCollection(ALL.values());
    }

    /** The wrapper that a name or a path stands for. */
    public static Optional<Wrapper> named(String program) {
        return Optional.ofNullable(ALL.get(FileNames.baseName(program)));
    }

    public boolean is(Quality quality) {
        return qualities.contains(quality);
    }

    /**
     * How many words, from its name on, come before the command that it starts or that command's assignments. All of
     * them if it starts nothing, and none if its verb is missing.
     */
    public <T> int ownWords(List<T> command, Function<T, String> text) {
        boolean needsVerb = !verbs.isEmpty();
        int operandsLeft = operands;
        for (int at = 1; at < command.size(); at++) {
            String word = text.apply(command.get(at));
            if (queries.contains(word)) {
                return command.size();
            } else if (word.startsWith("-")) {
                at += valued.contains(word) ? 1 : 0;
            } else if (needsVerb) {
                if (!verbs.contains(word)) {
                    return 0;
                }
                needsVerb = false;
            } else if (operandsLeft-- == 0) {
                return at;
            }
        }
        return needsVerb ? 0 : command.size();
    }

    private static List<String> words(JsonNode row, String field) {
        return row.has(field) ? List.of(row.path(field).asText().split(" ")) : List.of();
    }
}
