package dev.hookstudio.match;

import java.util.function.Predicate;

/** Patterns in which {@code *} is any text. No regex is involved, so no pattern can take long. */
public final class Wildcard {
    private Wildcard() {}

    public static boolean matches(String pattern, String text) {
        return of(pattern).test(text);
    }

    public static Predicate<String> of(String pattern) {
        String[] parts = pattern.split("\\*", -1);
        return parts.length == 1 ? pattern::equals : text -> matches(parts, text);
    }

    private static boolean matches(String[] parts, String text) {
        if (!text.startsWith(parts[0])) {
            return false;
        }
        int at = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            int found = text.indexOf(parts[i], at);
            if (found < 0) {
                return false;
            }
            at = found + parts[i].length();
        }
        String last = parts[parts.length - 1];
        return text.length() - at >= last.length() && text.endsWith(last);
    }
}
