package dev.hookstudio.match;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.model.Places;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The gitignore-style pattern of a file tool's rule. */
final class PathPattern {
    private static final Pattern TOKEN = Pattern.compile("\\\\.|\\[[!^]?[^\\]]++]|.", Pattern.DOTALL);

    private PathPattern() {}

    static boolean matches(String pattern, Path file, Places places) {
        Path base = pattern.startsWith("//")
                ? requireNonNull(places.project().getRoot())
                : pattern.startsWith("~/") ? places.home() : places.project();
        String rest = pattern.replaceFirst("^(//|~/|\\./|/)", "");
        boolean anchored =
                rest.length() < pattern.length() || rest.replaceFirst("/$", "").contains("/");
        if (!file.startsWith(base)) {
            return false;
        }
        List<String> names = new ArrayList<>();
        base.relativize(file).forEach(name -> names.add(name.toString()));
        // A final ** or slash needs something below it.
        String whole =
                (anchored ? "" : "**/") + rest.replaceFirst("(/|(?<=/|^)\\*\\*)$", rest.endsWith("/") ? "/*" : "*");
        // A pattern that matches a folder matches all that is in it.
        return sequence(List.of((whole + "/**").split("/+", -1)), "**", names, PathPattern::name);
    }

    private static boolean name(String pattern, String name) {
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
        return sequence(
                tokens, "*", name.codePoints().mapToObj(Character::toString).toList(), PathPattern::character);
    }

    private static boolean character(String token, String character) {
        if (token.length() < 3 || !token.startsWith("[")) {
            return token.equals("?") || token.replaceFirst("^\\\\(?=.)", "").equals(character);
        }
        boolean negated = token.charAt(1) == '!' || token.charAt(1) == '^';
        char wanted = character.charAt(0);
        for (int i = negated ? 2 : 1; i < token.length() - 1; i++) {
            boolean range = token.charAt(i + 1) == '-' && i + 3 < token.length();
            if (range ? token.charAt(i) <= wanted && wanted <= token.charAt(i + 2) : token.charAt(i) == wanted) {
                return !negated;
            }
        }
        return negated;
    }

    /** Matches items against tokens, of which one stands for any run of items. */
    private static boolean sequence(
            List<String> tokens, String star, List<String> items, BiPredicate<String, String> fits) {
        BitSet reached = new BitSet();
        reached.set(0);
        for (String token : tokens) {
            if (reached.isEmpty()) {
                return false;
            }
            BitSet next = new BitSet();
            if (token.equals(star)) {
                next.set(reached.nextSetBit(0), items.size() + 1);
            } else {
                reached.stream()
                        .filter(at -> at < items.size() && fits.test(token, items.get(at)))
                        .forEach(at -> next.set(at + 1));
            }
            reached = next;
        }
        return reached.get(items.size());
    }
}
