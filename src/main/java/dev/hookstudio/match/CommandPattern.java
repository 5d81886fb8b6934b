package dev.hookstudio.match;

import java.util.function.Predicate;

/**
 * The pattern of a Bash rule.
 *
 * @param stem the pattern without a final {@code " *"} or {@code ":*"}
 * @param open whether it had one, so that any arguments may follow, or none
 * @param test takes a command that is {@link #singleSpaced}
 */
public record CommandPattern(String stem, boolean open, Predicate<String> test) {
    public static CommandPattern of(String pattern) {
        String text = singleSpaced(pattern.strip());
        boolean open = text.endsWith(" *") || text.endsWith(":*");
        String stem = open ? text.substring(0, text.length() - 2) : text;
        Predicate<String> bare = Wildcard.of(stem);
        return new CommandPattern(stem, open, open ? Wildcard.of(stem + " *").or(bare) : bare);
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

    private static String singleSpaced(String text) {
        return text.contains("  ") ? text.replaceAll(" {2,}", " ") : text;
    }
}
