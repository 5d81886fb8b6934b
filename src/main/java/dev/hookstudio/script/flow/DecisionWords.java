package dev.hookstudio.script.flow;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words by which a handler decides, and the {@link TextGaps gap} for a variable that holds one of several. */
public final class DecisionWords {
    static final List<String> ALL = List.of("allow", "approve", "ask", "deny", "block");

    private static final Pattern CHOICE = Pattern.compile("\0\1\\|([a-z ]*+)\2");

    private DecisionWords() {}

    /** The gap for any of these texts. Empty unless each is a decision, such a gap, or empty. */
    public static Optional<String> anyOf(Stream<String> texts) {
        List<String> words = texts.filter(text -> !text.isEmpty())
                .flatMap(text -> {
                    Matcher choice = CHOICE.matcher(text);
                    return choice.matches() ? Stream.of(choice.group(1).split(" ", -1)) : Stream.of(text);
                })
                .distinct()
                .toList();
        return !words.isEmpty() && ALL.containsAll(words)
                ? Optional.of(TextGaps.of("|" + String.join(" ", words)))
                : Optional.empty();
    }

    /** Puts the decision into each gap that may hold it. */
    public static String filledIn(String text, String decision) {
        return CHOICE.matcher(text)
                .replaceAll(choice -> List.of(choice.group(1).split(" ", -1)).contains(decision) ? decision : "$0");
    }
}
