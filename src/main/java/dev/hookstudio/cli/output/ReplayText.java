package dev.hookstudio.cli.output;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.lint.RunFindings;
import dev.hookstudio.replay.ChangeGroup;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.ReplaySummary;
import dev.hookstudio.replay.compare.Difference;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.insights.DoubtTally;
import dev.hookstudio.replay.why.Explainer;
import dev.hookstudio.text.RuleSecrets;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Prints a replay as text: the verdict, the calls behind it, then the insights. */
public final class ReplayText {
    private static final int MAX_ROWS = 200;
    private static final int MAX_GROUPS = 30;

    private final Terminal terminal;
    private final Replay replay;
    private final ReplaySummary summary;
    private final List<String> rows = new ArrayList<>();
    private final boolean filtered;
    private final RunFindings findings = new RunFindings();
    private final Explainer explainer;
    private int asked;

    public ReplayText(Terminal terminal, Replay replay, ReplaySummary summary, boolean filtered) {
        this.filtered = filtered;
        this.terminal = terminal;
        this.replay = replay;
        this.summary = summary;
        this.explainer = new Explainer(replay.config());
    }

    /** Events are listed one by one only when a filter asks for them. */
    public void add(ReplayStep step) {
        findings.add(step.trace());
        if (filtered && ++asked <= MAX_ROWS) {
            StepRow row = StepRow.of(step);
            String handlers = step.trace().chosen().stream()
                    .map(run -> run.handler().name())
                    .collect(joining(", "));
            rows.add(String.format(
                            Locale.ROOT,
                            "#%-5d %-24s %-50s %s%s%s",
                            row.number(),
                            row.title(),
                            Words.brief(RuleSecrets.maskCommand(row.subject()), 50),
                            replay.matchOnly() ? recorded(step) : row.explained() + "  ",
                            handlers,
                            row.prevented() ? "  (would not have happened)" : "")
                    .strip());
        }
    }

    private String recorded(ReplayStep step) {
        return explainer.explain(step.entry()).stream()
                .map(one -> "recorded: " + one.summary() + "  ")
                .findFirst()
                .orElse("");
    }

    public void print() {
        terminal.print(summary.headline());
        terminal.section("Not compared", summary.gaps().stream());
        summary.gate().ifPresent(gate -> GateText.print(terminal, gate));
        print(summary.groups());
        if (!summary.informationalNote().isEmpty()) {
            terminal.print("\n" + summary.informationalNote());
            print(summary.informationalGroups());
        }
        printDoubts();
        if (asked > MAX_ROWS) {
            rows.add("… and " + (asked - MAX_ROWS) + " more (--format json has them all)");
        }
        terminal.section("Events", rows.stream());
        terminal.section(
                "Problems that showed in running",
                findings.findings().stream()
                        .map(finding -> replay.config().places().show(finding.file()) + ":" + finding.line() + ": "
                                + finding.message()));
        new InsightsText(terminal, replay, summary.insights()).print(!filtered);
    }

    private void printDoubts() {
        List<DoubtTally.RecurringDoubt> doubts = summary.doubts();
        terminal.section(
                "In doubt",
                doubts.stream()
                        .limit(MAX_GROUPS)
                        .map(one ->
                                one.describe() + ", such as #" + one.example().number()));
        if (doubts.size() > MAX_GROUPS) {
            terminal.print(2, "… and " + Words.count(doubts.size() - MAX_GROUPS, "rarer doubt"));
        }
        GrantText.print(terminal, doubts.stream().flatMap(one -> one.withheld().stream()), summary.places());
    }

    private void print(List<ChangeGroup> groups) {
        groups.stream().limit(MAX_GROUPS).forEach(this::print);
        if (groups.size() > MAX_GROUPS) {
            terminal.print("\n… and " + Words.count(groups.size() - MAX_GROUPS, "smaller group")
                    + " (--format json has them all)");
        }
    }

    private void print(ChangeGroup group) {
        terminal.print("\n" + (replay.compares() ? Words.capital(group.change().title()) : "Blocked") + ": "
                + (group.title() + " " + group.kind()).strip() + " (" + group.count() + ")");
        for (StepRow row : group.examples()) {
            terminal.print(
                    2,
                    String.format(
                            Locale.ROOT,
                            "#%-5d %-60s %s  %s",
                            row.number(),
                            Words.brief(RuleSecrets.maskCommand(row.subject()), 60),
                            row.explained(),
                            row.place(40)));
        }
        if (group.count() > group.examples().size()) {
            terminal.print(2, "… and " + (group.count() - group.examples().size()) + " more");
        }
        for (Difference whole : group.differences()) {
            Difference difference = whole.excerpt(100);
            terminal.print(
                    2,
                    difference.part().title() + ", in #"
                            + group.examples().get(0).number() + ":");
            terminal.print(4, "- " + difference.before());
            terminal.print(4, "+ " + difference.after());
        }
    }
}
