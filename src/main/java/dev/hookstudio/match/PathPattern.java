package dev.hookstudio.match;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The gitignore-style pattern of a file tool's rule. */
public final class PathPattern {
    private static final Pattern TOKEN = Pattern.compile("\\\\.|\\[[!^]?[^\\]]{1,200}+]|.", Pattern.DOTALL);
    private static final Pattern PREFIX = Pattern.compile("^(//|~/|\\./|/)");

    /** The folder that a pattern starts from. */
    public enum Anchor {
        ROOT,
        HOME,
        SETTINGS,
        WORKING_FOLDER
    }

    /** The kinds of rule differ in which patterns match at any depth. */
    public enum RuleKind {
        IF,
        ALLOW,
        DENY_OR_ASK
    }

    private final Anchor anchor;
    private final boolean anyDepth;
    private final boolean needsContent;
    /** One test for each name of a path; null stands for any number of names. */
    private final List<@Nullable Predicate<String>> steps = new ArrayList<>();

    private PathPattern(String pattern, RuleKind kind) {
        anchor = pattern.startsWith("//")
                ? Anchor.ROOT
                : pattern.startsWith("~/")
                        ? Anchor.HOME
                        : pattern.startsWith("/") ? Anchor.SETTINGS : Anchor.WORKING_FOLDER;
        List<String> names =
                new ArrayList<>(List.of(PREFIX.matcher(pattern).replaceFirst("").split("/", -1)));
        names.removeIf(String::isEmpty);
        boolean contents = !names.isEmpty() && names.get(names.size() - 1).equals("**");
        anyDepth = anchor == Anchor.WORKING_FOLDER
                && !(kind == RuleKind.IF && pattern.startsWith("./"))
                && names.size() <= (contents && kind == RuleKind.DENY_OR_ASK ? 2 : 1);
        needsContent = contents || pattern.endsWith("/");
        if (anyDepth) {
            steps.add(null);
        }
        for (String name : names.subList(0, names.size() - (contents ? 1 : 0))) {
            steps.add(name.equals("**") ? null : name(name));
        }
    }

    public static PathPattern of(String pattern, RuleKind kind) {
        return new PathPattern(pattern, kind);
    }

    public static List<String> names(Path path) {
        return StreamSupport.stream(path.spliterator(), false)
                .map(Path::toString)
                .toList();
    }

    public Anchor anchor() {
        return anchor;
    }

    public boolean anyDepth() {
        return anyDepth;
    }

    /**
     * A pattern that matches a folder covers all that is in it.
     *
     * @param base the names of the anchor's folder
     * @param folderItself whether {@code name/**} also covers {@code name}
     */
    public boolean covers(List<String> file, List<String> base, boolean folderItself) {
        int end = file.size() - (needsContent && !folderItself ? 1 : 0);
        return end >= base.size()
                && file.subList(0, base.size()).equals(base)
                && matchesInOrder(steps, file, base.size(), end, true);
    }

    private static Predicate<String> name(String pattern) {
        if (pattern.chars().noneMatch(c -> c == '?' || c == '[' || c == '\\')) {
            return Wildcard.of(pattern);
        }
        List<@Nullable Predicate<String>> tokens = new ArrayList<>();
        TOKEN.matcher(pattern)
                .results()
                .map(MatchResult::group)
                .forEach(token -> tokens.add(token.equals("*") ? null : character -> character(token, character)));
        return name -> {
            List<String> characters =
                    name.codePoints().mapToObj(Character::toString).toList();
            return matchesInOrder(tokens, characters, 0, characters.size(), false);
        };
    }

    private static boolean character(String token, String character) {
        if (token.length() < 3 || !token.startsWith("[")) {
            return token.equals("?") || token.equals(character) || token.equals("\\" + character);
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

    /**
     * Matches items, or a prefix of them, against tests, where null is a wildcard. It only needs to backtrack to the
     * last wildcard.
     */
    private static boolean matchesInOrder(
            List<@Nullable Predicate<String>> tests, List<String> items, int start, int end, boolean prefix) {
        int test = 0;
        int item = start;
        int afterGap = -1;
        int resume = 0;
        while (test < tests.size() || (!prefix && item < end)) {
            Predicate<String> next = test < tests.size() ? tests.get(test) : any -> false;
            if (next == null) {
                afterGap = ++test;
                resume = item;
            } else if (item < end && next.test(items.get(item))) {
                test++;
                item++;
            } else if (afterGap >= 0 && resume < end) {
                test = afterGap;
                item = ++resume;
            } else {
                return false;
            }
        }
        return true;
    }
}
