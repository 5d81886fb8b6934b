package dev.hookstudio.match;

import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program that only starts another, such as {@code timeout}. Deny and ask rules look through every wrapper; the flags
 * say which other rules do.
 *
 * @param valued its options that take a value
 * @param queries the options with which it starts nothing
 * @param operands how many arguments of its own follow the options
 */
public record Wrapper(
        List<String> valued,
        List<String> queries,
        int operands,
        boolean inIf,
        boolean inAllow,
        boolean inAllowWithoutOptions) {
    private static final Map<String, Wrapper> ALL = new HashMap<>();

    static {
        Json.parse(Resources.text(Wrapper.class, "wrappers.json"))
                .forEachEntry((name, row) -> ALL.put(
                        name,
                        new Wrapper(
                                Json.texts(row.path("valued")),
                                Json.texts(row.path("queries")),
                                row.path("operands").asInt(),
                                row.path("if").asBoolean(),
                                row.path("allow").asBoolean(),
                                row.path("allowWithoutOptions").asBoolean())));
    }

    public static @Nullable Wrapper named(String program) {
        return ALL.get(program);
    }

    /** The index at which the wrapped command starts; the end of the words if there is none. */
    public int skip(List<ScannedShell.Word> words, int start) {
        int at = start + 1;
        for (; at < words.size() && words.get(at).text().startsWith("-"); at++) {
            if (queries.contains(words.get(at).text())) {
                return words.size();
            }
            at += valued.contains(words.get(at).text()) ? 1 : 0;
        }
        return Math.min(at + operands, words.size());
    }
}
