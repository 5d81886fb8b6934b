package dev.hookstudio.script.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The plain texts with which a regex's matches begin. */
final class PatternStarts {
    private static final String PLAIN = "(?:[\\w /-]|\\\\[./ -])*+";
    /** Optional blanks, and an optional group such as {@code (\./)?}. */
    private static final String OPTIONAL = "(?:\\\\s\\*|\\[\\[:space:]]\\*| \\*|\\([^()/]*+/?\\)\\?)*+";

    private static final Pattern ANCHORED = Pattern.compile(
            "(?s)\\^" + OPTIONAL + "(" + PLAIN + ")(?:\\((?:\\?:)?([^()]*+)\\)(?![?*])(" + PLAIN + "))?.*");
    private static final Pattern ALL_PLAIN = Pattern.compile(PLAIN);

    private PatternStarts() {}

    /** The regex's alternatives outside all brackets. */
    static List<String> branches(String regex) {
        List<String> branches = new ArrayList<>();
        int depth = 0;
        int start = 0;
        int at = 0;
        while (at < regex.length()) {
            char c = regex.charAt(at);
            depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
            if (c == '|' && depth == 0) {
                branches.add(regex.substring(start, at));
                start = at + 1;
            }
            at += c == '\\' ? 2 : 1;
        }
        branches.add(regex.substring(start));
        return branches;
    }

    /** Empty unless the branch begins with a caret. */
    static Stream<String> of(String branch) {
        Matcher parts = ANCHORED.matcher(branch);
        if (!parts.matches()) {
            return Stream.empty();
        }
        Stream<String> rests = parts.group(2) == null
                ? Stream.of("")
                : branches(parts.group(2)).stream().map(choice -> plainStart(choice + parts.group(3)));
        return rests.map(rest -> (parts.group(1) + rest).replace("\\", ""));
    }

    private static String plainStart(String regex) {
        return ALL_PLAIN.matcher(regex).results().findFirst().orElseThrow().group();
    }
}
