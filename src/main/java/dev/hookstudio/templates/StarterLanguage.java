package dev.hookstudio.templates;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A language for new scripts. Its snippets are the sections of a file in {@code starters}. */
public enum StarterLanguage {
    BASH("Bash", ".sh", ".*\\.(ba|z)?sh|[^.]*"),
    PYTHON("Python", ".py", ".*\\.py"),
    NODE("Node", ".js", ".*\\.[cm]?js");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([a-z ]+)}}");

    private final String title;
    private final String ending;
    private final String names;

    StarterLanguage(String title, String ending, String names) {
        this.title = title;
        this.ending = ending;
        this.names = names;
    }

    /** The language that a file must be in. The interpreter is empty if the file is run directly. */
    public static Optional<StarterLanguage> of(Path file, String interpreter) {
        if (interpreter.matches("python.*|uv")) {
            return Optional.of(PYTHON);
        }
        String name = String.valueOf(file.getFileName());
        if (interpreter.equals("node") && !name.contains(".")) {
            return Optional.of(NODE);
        }
        return Stream.of(values())
                .filter(language -> name.matches(language.names))
                .filter(language -> interpreter.matches("|(ba|z|da)?sh|node|bun"))
                .findFirst();
    }

    public String title() {
        return title;
    }

    public String ending() {
        return ending;
    }

    /** Text as a string of this language. It is always in quotes, so that it can be edited to hold spaces. */
    String quoted(String text) {
        return this == BASH ? "'" + text.replace("'", "'\\''") + "'" : Json.compact(TextNode.valueOf(text));
    }

    /** A section with its placeholders filled. Values keep their line's indent, and a line that becomes empty is dropped. */
    String snippet(String section, Map<String, String> values) {
        return Resources.text(StarterLanguage.class, "starters/" + Words.id(this) + ".txt")
                .lines()
                .dropWhile(line -> !line.equals("--- " + section))
                .skip(1)
                .takeWhile(line -> !line.startsWith("--- "))
                .flatMap(line -> filled(line, values))
                .collect(Collectors.joining("\n"));
    }

    private static Stream<String> filled(String line, Map<String, String> values) {
        String words = line.stripLeading();
        String indent = line.substring(0, line.length() - words.length());
        String text = PLACEHOLDER
                .matcher(words)
                .replaceAll(placeholder ->
                        Matcher.quoteReplacement(Objects.requireNonNull(values.get(placeholder.group(1)))));
        return text.isEmpty() && !line.isEmpty()
                ? Stream.empty()
                : Stream.of(text.split("\n", -1)).map(part -> part.isEmpty() ? part : indent + part);
    }
}
