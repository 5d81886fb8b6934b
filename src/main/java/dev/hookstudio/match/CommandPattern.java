package dev.hookstudio.match;

import java.util.function.Predicate;

/**
 * The pattern of a Bash rule.
 *
 * @param stem the pattern without a final {@code " *"} or {@code ":*"}
 * @param open whether it had one, so that arguments may follow
 * @param test takes a command that is {@link #singleSpaced}
 */
public record CommandPattern(String stem, boolean open, Predicate<String> test) {
    /** As a handler's {@code if} reads it. */
    public static CommandPattern of(String pattern) {
        String text = singleSpaced(pattern.strip());
        boolean open = text.endsWith(" *") || text.endsWith(":*");
        String stem = open ? text.substring(0, text.length() - 2) : text;
        Predicate<String> bare = Wildcard.of(stem);
        return new CommandPattern(stem, open, open ? Wildcard.of(stem + " *").or(bare) : bare);
    }

    /**
     * As a permission rule reads it: brackets may be escaped, and after another star a final {@code " *"} needs an
     * argument. Before a final {@code ":*"}, stars are only stars.
     */
    public static CommandPattern ofRule(String pattern) {
        CommandPattern plain =
                of(pattern.replace("\\(", "(").replace("\\)", ")").replace("\\\\", "\\"));
        if (!plain.open || !plain.stem.contains("*")) {
            return plain;
        }
        Predicate<String> test = pattern.strip().endsWith(":*")
                ? command -> (command + " ").startsWith(plain.stem + " ")
                : Wildcard.of(plain.stem + " *");
        return new CommandPattern(plain.stem, true, test);
    }

    public boolean covers(String command) {
        return test.test(singleSpaced(command));
    }

    public boolean isExact() {
        return !open && stem.indexOf('*') < 0;
    }

    public static String firstWord(String command) {
        int space = command.indexOf(' ');
        return space < 0 ? command : command.substring(0, space);
    }

    /** Runs of spaces count as one. */
    public static String singleSpaced(String text) {
        return text.contains("  ") ? text.replaceAll(" {2,}", " ") : text;
    }
}
