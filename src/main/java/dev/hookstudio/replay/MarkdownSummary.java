package dev.hookstudio.replay;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.model.Places;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.gate.GateItem;
import dev.hookstudio.replay.gate.GateResult;
import dev.hookstudio.replay.insights.DoubtTally;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Words;
import java.util.List;

/** A replay's result for a pull request. Recorded text has its secrets masked, and is escaped. */
public final class MarkdownSummary {
    /** A comment on a pull request has a size limit. */
    private static final int MAX_GROUPS = 40;

    private MarkdownSummary() {}

    public static String of(ReplaySummary summary) {
        List<String> gaps = summary.gaps();
        var text = new StringBuilder("## Hook replay\n\n**" + (summary.gateVerdict() + " " + summary.verdict()).strip()
                + (gaps.isEmpty() ? "" : " Not everything could be compared:") + "**\n");
        text.append(gaps.isEmpty() ? "" : "\n");
        gaps.stream()
                .limit(MAX_GROUPS)
                .forEach(gap ->
                        text.append("- " + code(gap.replace(summary.places().home() + "/", "~/"), 300) + "\n"));
        summary.gate().ifPresent(gate -> addGate(gate, summary.places(), text));
        addGroups(summary.groups(), text);
        if (!summary.informationalNote().isEmpty()) {
            text.append("\n").append(summary.informationalNote()).append("\n");
            addGroups(summary.informationalGroups(), text);
        }
        addDoubts(summary, text);
        if (gaps.isEmpty() && summary.unreadable() > 0) {
            text.append("\nSkipped: ")
                    .append(Words.count(summary.unreadable(), "unreadable record"))
                    .append(".\n");
        }
        return text.toString();
    }

    private static void addGate(GateResult gate, Places places, StringBuilder text) {
        var paths = new LocalPaths(places, ".", "~");
        if (!gate.items().isEmpty()) {
            text.append("\n| It is | What differs | Why | Accepted, because |\n|---|---|---|---|\n");
        }
        for (GateItem item : gate.items().subList(0, Math.min(gate.items().size(), MAX_GROUPS))) {
            text.append("| " + (item.fails() ? "**" + item.standing() + "**" : item.standing()) + " | "
                    + code(paths.apply(item.title()), 200) + " | " + code(paths.apply(item.explanation()), 400) + " | "
                    + code(item.accepted().orElse(""), 400) + " |\n");
        }
        if (gate.items().size() > MAX_GROUPS) {
            text.append("\nNot shown: " + Words.count(gate.items().size() - MAX_GROUPS, "more difference") + ".\n");
        }
        if (!gate.ignored().isEmpty()) {
            text.append(
                    "\nNot compared, because git ignores it: " + code(String.join(", ", gate.ignored()), 200) + "\n");
        }
        if (!gate.passes()) {
            text.append(
                    "\nIf it is meant, run `hook-studio accept --against BASE --reason TEXT` and commit the file.\n");
        }
    }

    private static void addGroups(List<ReplaySummary.Group> groups, StringBuilder text) {
        if (!groups.isEmpty()) {
            text.append("\n| Result | Calls | Event | For example | Where |\n|---|--:|---|---|---|\n");
        }
        for (ReplaySummary.Group group : groups.subList(0, Math.min(groups.size(), MAX_GROUPS))) {
            StepRow first = group.examples().get(0);
            String examples = group.examples().stream()
                            .map(row -> code(row.subject(), 100))
                            .distinct()
                            .limit(3)
                            .collect(joining("<br>"))
                    + group.differences().stream()
                            .map(one -> "<br>" + one.part().title() + ": " + code(one.before(), 110) + " → "
                                    + code(one.after(), 110))
                            .collect(joining());
            String result = group.change() != Change.NOT_COMPARED
                    ? group.change().title() + " (" + first.result() + ")"
                    : "blocked";
            text.append("| ")
                    .append(String.join(
                            " | ",
                            (result + " " + code(first.cause(), 80)).strip(),
                            String.valueOf(group.count()),
                            code(group.title(), 60),
                            examples,
                            ("#&#8203;" + first.number() + ", turn " + first.turn() + " " + code(first.prompt(), 60))
                                    .strip()))
                    .append(" |\n");
        }
        if (groups.size() > MAX_GROUPS) {
            text.append("\nNot shown: ")
                    .append(Words.count(groups.size() - MAX_GROUPS, "smaller group"))
                    .append(".\n");
        }
    }

    private static void addDoubts(ReplaySummary summary, StringBuilder text) {
        List<DoubtTally.RecurringDoubt> doubts = summary.doubts();
        if (!doubts.isEmpty()) {
            text.append("\n| In doubt, because | Events |\n|---|--:|\n");
        }
        doubts.stream()
                .limit(MAX_GROUPS)
                .forEach(one -> text.append("| "
                        + code(one.doubt().why().replace(summary.places().home() + "/", "~/"), 200) + " | "
                        + one.count() + " |\n"));
        if (doubts.size() > MAX_GROUPS) {
            text.append("\nNot shown: ")
                    .append(Words.count(doubts.size() - MAX_GROUPS, "rarer doubt"))
                    .append(".\n");
        }
    }

    /** A code span whose fence is longer than any run of backticks in it. */
    private static String code(String text, int maxChars) {
        String line = Words.printable(Words.brief(Secrets.mask(text), maxChars)).replaceAll("(\\\\*)\\|", "$1$1\\\\|");
        String fence = "`";
        while (line.contains(fence)) {
            fence += "`";
        }
        return line.isEmpty() ? "" : fence + " " + line + " " + fence;
    }
}
