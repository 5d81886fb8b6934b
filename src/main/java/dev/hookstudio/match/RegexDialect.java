package dev.hookstudio.match;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rewrites today's JavaScript regexes for Rhino, which lacks modifiers such as {@code (?i:…)} and always reads {@code \p} as a property. */
final class RegexDialect {
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\\\\(?:x\\p{XDigit}{2}|u\\p{XDigit}{4}|c[A-Za-z]|k<\\w+>|.)|\\[(?:[^\\\\\\]]++|\\\\.)*+]|\\(\\?<\\w+>|\\(\\?(?<on>[ims]*)(?:-(?<off>[ims]*))?:|.");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");
    private static final String BREAK = "[\\n\\r\\u2028\\u2029]";

    /**
     * @param exact false if a part has no equivalent in Rhino, so that the result can only be used to check validity
     */
    record Rewritten(String pattern, boolean exact) {}

    private RegexDialect() {}

    static Rewritten rewrite(String pattern) {
        var out = new StringBuilder();
        Deque<String> scopes = new ArrayDeque<>(List.of(""));
        boolean exact = true;
        for (Matcher tokens = TOKEN.matcher(pattern); tokens.find(); ) {
            String token = ESCAPE.matcher(tokens.group())
                    .replaceAll(escape -> escape.group(1).equalsIgnoreCase("p") ? "$1" : "$0");
            String flags = scopes.element();
            if (tokens.group("on") != null) {
                String off = requireNonNullElse(tokens.group("off"), "");
                String named = tokens.group("on") + off;
                boolean valid = named.chars().distinct().count() == named.length() && !token.equals("(?-:");
                scopes.push((flags + tokens.group("on")).replaceAll("[ " + off + "]", ""));
                out.append(valid ? "(?:" : token);
            } else if (token.startsWith("(")) {
                scopes.push(flags);
                out.append(token);
            } else if (token.equals(")") && scopes.size() > 1) {
                scopes.pop();
                out.append(token);
            } else {
                exact &= !flags.contains("i") || !token.matches("(?s)\\\\[\\dkxu].*|\\[.*(\\\\[\\dxu]|\\P{ASCII}).*");
                out.append(under(flags, token));
            }
        }
        return new Rewritten(out.toString(), exact);
    }

    /** Removes valid syntax that Rhino may reject: repeated group names, lookbehind and large counts. */
    static String plainer(String pattern) {
        return pattern.replaceAll("\\(\\?<[\\p{L}_$][\\p{L}\\d_$]*>", "(")
                .replaceAll("\\(\\?<([=!])", "(?$1")
                .replaceAll("\\{(\\d{5,},?\\d*|\\d+,\\d{5,})}", "{1}");
    }

    private static String under(String flags, String token) {
        if (token.equals(".") && flags.contains("s")) {
            return "[^]";
        }
        if (flags.contains("m") && (token.equals("^") || token.equals("$"))) {
            return token.equals("^") ? "(?:^|(?<=" + BREAK + "))" : "(?:$|(?=" + BREAK + "))";
        }
        if (!flags.contains("i")) {
            return token;
        }
        if (token.length() > 1 && token.startsWith("[")) {
            return anyCase(token);
        }
        // An escaped letter with no meaning of its own is that letter.
        char letter = token.charAt(token.length() - 1);
        boolean literal = token.length() == 1 || token.matches("\\\\[^bBdDsSwWfnrtvcxuk]");
        return literal && Character.isLetter(letter)
                ? "[" + Character.toLowerCase(letter) + Character.toUpperCase(letter) + letter + "]"
                : token;
    }

    /** Makes a character class case-insensitive, by adding the other case of each letter. */
    private static String anyCase(String set) {
        boolean negated = set.startsWith("[^");
        String inside = set.substring(negated ? 2 : 1, set.length() - 1);
        var others = new StringBuilder();
        Pattern.compile("(?s)\\\\[dDsSwW]|(\\\\?.)(?:-(\\\\?.))?")
                .matcher(inside)
                .results()
                .filter(part -> part.group(1) != null)
                .forEach(part -> {
                    String last = requireNonNullElse(part.group(2), part.group(1));
                    IntStream.rangeClosed(member(part.group(1)), member(last))
                            .filter(c -> c < 128 && Character.isLetter(c))
                            .forEach(c -> others.append((char) (c ^ 32)));
                });
        return negated ? "(?:(?![" + others + "])" + set + ")" : "(?:[" + others + "]|" + set + ")";
    }

    private static char member(String written) {
        return written.matches("\\\\[bfnrtv]") ? '\n' : written.charAt(written.length() - 1);
    }
}
