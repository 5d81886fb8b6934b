package dev.hookstudio.replay;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.Difference;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.gate.GateItem;
import dev.hookstudio.replay.gate.GateResult;
import dev.hookstudio.replay.insights.DoubtTally;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.function.UnaryOperator;

/** A replay's result for a pull request. It holds no prompt, home path or value, and users' text is escaped. */
public final class MarkdownSummary {
    /** A comment on a pull request has a size limit. */
    private static final int MAX_GROUPS = 40;

    private final ReplaySummary summary;
    private final Shareable shareable;
    private final StringBuilder text = new StringBuilder();

    private MarkdownSummary(ReplaySummary summary) throws InterruptedException {
        this.summary = summary;
        this.shareable = summary.shareable();
    }

    /** Slow: it asks git which paths may be shown. */
    public static String of(ReplaySummary summary) throws InterruptedException {
        return new MarkdownSummary(summary).write();
    }

    private String write() {
        List<String> gaps = summary.gaps();
        // OutputFile knows an earlier summary by these two lines.
        text.append("## Hook replay\n\n**" + (summary.gateVerdict() + " " + summary.verdict()).strip()
                + (gaps.isEmpty() ? "" : " Not everything could be compared:") + "**\n");
        text.append(gaps.isEmpty() ? "" : "\n");
        gaps.stream().limit(MAX_GROUPS).forEach(gap -> text.append("- " + code(gap, 300) + "\n"));
        summary.gate().ifPresent(this::addGate);
        addGroups(summary.groups());
        if (!summary.informationalNote().isEmpty()) {
            text.append("\n").append(summary.informationalNote()).append("\n");
            addGroups(summary.informationalGroups());
        }
        addDoubts();
        if (gaps.isEmpty() && summary.unreadable() > 0) {
            text.append("\nSkipped: ")
                    .append(Words.count(summary.unreadable(), "unreadable record"))
                    .append(".\n");
        }
        return text.toString();
    }

    private void addGate(GateResult gate) {
        if (!gate.items().isEmpty()) {
            text.append("\n| It is | What differs | Why | Accepted, because |\n|---|---|---|---|\n");
        }
        for (GateItem item : gate.items().subList(0, Math.min(gate.items().size(), MAX_GROUPS))) {
            text.append("| " + (item.fails() ? "**" + item.standing() + "**" : item.standing()) + " | "
                    + code(item.title(), 200) + " | " + code(item.explanation(), 400) + " | "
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

    private void addGroups(List<ChangeGroup> groups) {
        if (!groups.isEmpty()) {
            text.append("\n| Result | Calls | Event | For example | Where |\n|---|--:|---|---|---|\n");
        }
        for (ChangeGroup group : groups.subList(0, Math.min(groups.size(), MAX_GROUPS))) {
            StepRow first = group.examples().get(0);
            HookEvent event = group.events().get(0);
            String examples = group.events().stream()
                            .map(example -> code(shareable.subject(example), 100))
                            .distinct()
                            .limit(3)
                            .collect(joining("<br>"))
                    + group.differences().stream()
                            .map(one -> masked(one, event).excerpt(100))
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
                            "#&#8203;" + first.number() + ", "
                                    + (first.isRecorded()
                                            ? "turn " + first.turn()
                                            : code(shareable.reply(first.prompt(), event), 60))))
                    .append(" |\n");
        }
        if (groups.size() > MAX_GROUPS) {
            text.append("\nNot shown: ")
                    .append(Words.count(groups.size() - MAX_GROUPS, "smaller group"))
                    .append(".\n");
        }
    }

    private Difference masked(Difference difference, HookEvent event) {
        UnaryOperator<String> mask = difference.part() == Difference.Part.INPUT
                ? input -> Json.compact(shareable
                        .event(event.with("tool_input", Json.parse(input)))
                        .toolInput())
                : said -> shareable.reply(said, event);
        return new Difference(difference.part(), mask.apply(difference.before()), mask.apply(difference.after()));
    }

    private void addDoubts() {
        List<DoubtTally.RecurringDoubt> doubts = summary.doubts();
        if (!doubts.isEmpty()) {
            text.append("\n| In doubt, because | Events |\n|---|--:|\n");
        }
        doubts.stream()
                .limit(MAX_GROUPS)
                .forEach(one -> text.append("| " + code(one.doubt().why(), 200) + " | " + one.count() + " |\n"));
        if (doubts.size() > MAX_GROUPS) {
            text.append("\nNot shown: ")
                    .append(Words.count(doubts.size() - MAX_GROUPS, "rarer doubt"))
                    .append(".\n");
        }
    }

    /** A code span whose fence is longer than any run of backticks in it. */
    private String code(String content, int maxChars) {
        String line =
                Words.printable(Words.brief(shareable.text(content), maxChars)).replaceAll("(\\\\*)\\|", "$1$1\\\\|");
        String fence = "`";
        while (line.contains(fence)) {
            fence += "`";
        }
        return line.isEmpty() ? "" : fence + " " + line + " " + fence;
    }
}
