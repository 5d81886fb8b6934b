package dev.hookstudio.permission;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.shell.ShellWord;
import dev.hookstudio.shell.WordPart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The variables whose values a line itself shows. */
final class LineVariables {
    /** Limits memory when repeated assignments double a value. */
    private static final int MAX_FILLED_CHARS = 1 << 20;

    private final Map<String, String> values = new HashMap<>();
    private long filledChars;

    void set(String name, String value) {
        values.put(name, value);
    }

    void assign(ShellWord assignment) {
        String name = assignment.assignedName();
        if (assignment.isLiteral() && assignment.text().startsWith(name + "=")) {
            values.put(name, assignment.text().substring(name.length() + 1));
        } else {
            values.remove(name);
        }
    }

    boolean passedLimit() {
        return filledChars > MAX_FILLED_CHARS;
    }

    /** Like {@link #filled}, but an unquoted variable may give several words. */
    List<ShellWord> expanded(List<ShellWord> words) {
        List<ShellWord> expanded = new ArrayList<>();
        for (ShellWord word : words) {
            ShellWord filled = filled(word);
            if (word.raw().startsWith("$") && !word.isLiteral() && filled.isLiteral()) {
                Stream.of(filled.text().split(" ", -1))
                        .forEach(text -> expanded.add(ShellWord.literal(text, word.span())));
            } else {
                expanded.add(filled);
            }
        }
        return expanded;
    }

    /** The word with the values of the variables that are known. */
    ShellWord filled(ShellWord word) {
        if (word.isLiteral()) {
            return word;
        }
        List<WordPart> parts = word.parts().stream().map(this::filled).toList();
        return new ShellWord(parts.stream().map(WordPart::text).collect(joining()), word.raw(), word.span(), parts);
    }

    private WordPart filled(WordPart part) {
        String value = values.get(part.variable());
        filledChars += value == null ? 0 : value.length();
        return value == null || passedLimit()
                ? part
                : new WordPart(WordPart.PartKind.LITERAL, part.quoting(), value, part.span());
    }
}
