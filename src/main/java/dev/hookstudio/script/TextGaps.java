package dev.hookstudio.script;

import static dev.hookstudio.script.PartialText.GAP;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Gaps in a {@link PartialText} that record their origin: a field of the event, an unset variable or a missing
 * argument. Each starts with {@link PartialText#GAP}, so code that ignores origins sees an ordinary gap.
 */
final class TextGaps {
    static final String EVENT = of("");
    static final String CHANGED_EVENT = of("!");
    /** Computed from the event in an unknown way. */
    static final String DERIVED = of("?");

    private static final Pattern MARK = Pattern.compile("\0\1([^\0\2]*+)\2");

    private TextGaps() {}

    static String of(String origin) {
        return GAP + '\1' + origin + '\2';
    }

    static String unset(String name) {
        return of("$" + name);
    }

    /** If the whole text is one field of the event, that field's path. The event itself has the empty path. */
    static Optional<String> field(String text) {
        return origin(text).filter(origin -> origin.isEmpty() || "$?!".indexOf(origin.charAt(0)) < 0);
    }

    /** If the whole text is an unset variable or a missing argument, its name with the dollar. */
    static Optional<String> unsetName(String text) {
        return origin(text).filter(origin -> origin.startsWith("$"));
    }

    static boolean isMissingArgument(String text) {
        return unsetName(text)
                .filter(name -> name.length() == 2 && Character.isDigit(name.charAt(1)))
                .isPresent();
    }

    static boolean hasInput(String text) {
        return text.contains(GAP)
                && MARK.matcher(text).results().anyMatch(mark -> !mark.group(1).startsWith("$"));
    }

    /** The unknown result of processing a text. It remembers only whether the text came from the event. */
    static String derived(String text) {
        return hasInput(text) ? DERIVED : GAP;
    }

    static String plain(String text) {
        return text.contains(GAP) ? MARK.matcher(text).replaceAll(GAP) : text;
    }

    static String shown(String text) {
        return plain(text).replace(GAP, "…");
    }

    private static Optional<String> origin(String text) {
        return Optional.of(MARK.matcher(text)).filter(mark -> mark.matches()).map(mark -> mark.group(1));
    }
}
