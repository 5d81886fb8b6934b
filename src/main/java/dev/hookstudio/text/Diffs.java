package dev.hookstudio.text;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;

/** Line differences for people to read. */
public final class Diffs {
    /** The time to compare grows with the square of the lines that differ. */
    private static final int MAX_CHANGED_LINES = 5_000;

    private Diffs() {}

    /** The hunks of a unified diff, with no file header. Secrets in permission rules are masked. */
    public static String unified(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> now = after.lines().toList();
        if (old.equals(now)) {
            return before.equals(after) ? "" : "Only the line ends differ.";
        }
        if (tooFarApart(before, after)) {
            return "Too long to compare: " + Words.count(old.size(), "line") + " became "
                    + Words.count(now.size(), "line") + ".";
        }
        return UnifiedDiffUtils.generateUnifiedDiff("", "", old, DiffUtils.diff(old, now), 3).stream()
                .skip(2)
                .map(RuleSecrets::maskInJson)
                .collect(joining("\n"));
    }

    static boolean tooFarApart(String before, String after) {
        TextEdit changed = TextEdit.between(before, after);
        return changed.replacement().lines().count()
                        + before.substring(changed.start(), changed.end())
                                .lines()
                                .count()
                > MAX_CHANGED_LINES;
    }
}
