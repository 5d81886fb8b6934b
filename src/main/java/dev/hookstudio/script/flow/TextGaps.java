package dev.hookstudio.script.flow;

import static dev.hookstudio.script.flow.PartialText.GAP;
import static dev.hookstudio.text.Words.isOneOf;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gaps in a {@link PartialText} that record their origin: a field of the event, an unset variable or a missing
 * argument. Each starts with {@link PartialText#GAP}, so code that ignores origins sees an ordinary gap.
 */
public final class TextGaps {
    public static final String EVENT = of("");
    public static final String CHANGED_EVENT = of("!");
    /** Computed from the event in an unknown way. */
    public static final String DERIVED = of("?");

    static final String COMMAND = "tool_input.command";

    private static final Pattern MARK = Pattern.compile("\0\1([^\0\2]*+)\2");

    private TextGaps() {}

    public static String of(String origin) {
        return GAP + '\1' + origin + '\2';
    }

    public static String unset(String name) {
        return of("$" + name);
    }

    /** The first word or words of a field. Of any other text, they are unknown. */
    public static String head(String text) {
        return field(text).map(path -> of("^" + path)).orElseGet(() -> derived(text));
    }

    /** If the whole text is the {@link #head} of a field, that field. */
    public static Optional<String> headOf(String text) {
        return origin(text).filter(origin -> origin.startsWith("^")).map(origin -> of(origin.substring(1)));
    }

    /** Of fields that are tried in turn, as in {@code file_path or path}, the one that holds the file or the command. */
    public static Optional<String> mainOf(Stream<String> paths) {
        List<String> main = paths.filter(path -> isOneOf(path, "tool_input.file_path " + COMMAND))
                .distinct()
                .toList();
        return main.size() == 1 ? Optional.of(main.get(0)) : Optional.empty();
    }

    /** Whether the whole text is a field that holds a file's path. */
    public static boolean isPath(String text) {
        return field(text)
                .filter(path -> path.endsWith("_path") || path.endsWith("Path"))
                .isPresent();
    }

    /** If the whole text is one field of the event, that field's path. The event itself has the empty path. */
    public static Optional<String> field(String text) {
        return origin(text).filter(origin -> origin.isEmpty() || "$?!^|".indexOf(origin.charAt(0)) < 0);
    }

    /** If the whole text is an unset variable or a missing argument, its name with the dollar. */
    public static Optional<String> unsetName(String text) {
        return origin(text).filter(origin -> origin.startsWith("$"));
    }

    public static boolean isMissingArgument(String text) {
        return unsetName(text)
                .filter(name -> name.length() == 2 && Character.isDigit(name.charAt(1)))
                .isPresent();
    }

    public static boolean hasInput(String text) {
        return text.contains(GAP)
                && MARK.matcher(text)
                        .results()
                        .anyMatch(mark ->
                                !mark.group(1).startsWith("$") && !mark.group(1).startsWith("|"));
    }

    /** The unknown result of processing a text. It remembers only whether the text came from the event. */
    public static String derived(String text) {
        return hasInput(text) ? DERIVED : GAP;
    }

    public static String plain(String text) {
        return text.contains(GAP) ? MARK.matcher(text).replaceAll(GAP) : text;
    }

    public static String shown(String text) {
        return plain(text).replace(GAP, "…");
    }

    private static Optional<String> origin(String text) {
        return Optional.of(MARK.matcher(text)).filter(mark -> mark.matches()).map(mark -> mark.group(1));
    }
}
