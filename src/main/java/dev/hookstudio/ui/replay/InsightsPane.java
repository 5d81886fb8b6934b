package dev.hookstudio.ui.replay;

import atlantafx.base.theme.Styles;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Handler;
import dev.hookstudio.replay.ChangeGroup;
import dev.hookstudio.replay.ReplayResults;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.insights.DoubtTally;
import dev.hookstudio.replay.insights.Insights;
import dev.hookstudio.replay.insights.PermissionPrompts;
import dev.hookstudio.text.RuleSecrets;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.trace.GrantOffers;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The summary of a whole replay: similar changes grouped, then the calls and what each handler did. */
final class InsightsPane extends ScrollPane {
    private static final int MAX_BARS = 8;
    private static final int MAX_GROUPS = 30;

    private static final int MAX_EXAMPLES = 5;

    private final Context context;
    private final Consumer<StepRow> reveal;
    private final GrantOffers grants;
    private final VBox content = Ui.styled(new VBox(16), "insights");

    InsightsPane(Context context, Consumer<StepRow> reveal, Runnable runAgain) {
        this.grants = new GrantOffers(context.studio(), runAgain);
        this.context = context;
        this.reveal = reveal;
        setContent(content);
        setFitToWidth(true);
    }

    void show(ReplayViewModel.@Nullable FinishedReplay finished) {
        content.getChildren().clear();
        if (finished == null) {
            content.getChildren().add(Layouts.empty("No insights yet", "They are here once a replay has ended."));
            return;
        }
        ReplayResults results = finished.results();
        Insights insights = results.summary().insights();
        boolean ran = !results.replay().matchOnly();
        List<DoubtTally.RecurringDoubt> doubts = results.summary().doubts();
        grants.show(doubts.stream().flatMap(one -> one.withheld().stream()).toList());
        if (!doubts.isEmpty()) {
            section("In doubt", Stream.concat(doubts.stream().limit(MAX_GROUPS).map(this::doubt), Stream.of(grants)));
        }
        if (results.isAsRecorded()) {
            // The summary's groups are of today's rules, and would contradict the headline.
            section(
                    "What was denied",
                    RecordedTotals.denialsByCause(results.rows()).stream()
                            .limit(MAX_GROUPS)
                            .map(this::denials));
        } else {
            section(
                    results.replay().compares() ? "What changes" : "What is blocked",
                    results.summary().groups().stream().limit(MAX_GROUPS).map(this::group));
        }
        section("Problems that showed in running", finished.findings().stream().map(this::finding));
        section(
                "Risky calls that no guard looked at",
                insights.unguarded().stream().map(this::unguarded));
        insights.permissionPrompts().headline().ifPresent(headline -> {
            var kinds = new VBox(Layouts.GAP);
            section("Questions", Stream.of(Ui.text(headline), kinds));
            Consumer<List<PermissionPrompts.AskedCommand>> list =
                    found -> found.forEach(kind -> kinds.getChildren().add(question(kind)));
            context.studio().work().start("Trying allow rules", insights.permissionPrompts()::kinds, list);
        });
        section(
                "Context",
                insights.fired().stream()
                        .flatMap(activity -> activity.costs().contextWarnings().stream()
                                .map(waste -> new VBox(link(activity.handler()), example(Ui.text(waste))))));
        Node tools = chart("Calls by tool", insights.tools());
        Node commands = chart("Bash calls by command", insights.commands());
        content.getChildren().add(new FlowPane(32, 16, tools, commands));
        int most = insights.fired().stream()
                .mapToInt(Insights.HandlerStatistics::fired)
                .reduce(1, Math::max);
        section(
                ran ? "Outcomes by handler" : "Handlers that would fire",
                insights.fired().stream().map(activity -> activity(activity, most, ran)));
        section(
                "Time that a handler costs a session",
                insights.fired().stream()
                        .flatMap(activity -> activity.costs().time().stream()
                                .map(time ->
                                        Layouts.row(link(activity.handler()), Layouts.keepWidth(Ui.muted(time))))));
        if (ran && insights.turnDelay().size() > 0) {
            section(
                    "Delay that hooks add to a turn",
                    Stream.of(Ui.label(Words.capital(insights.turnDelay().toString()))));
        }
        section(
                "Never fired",
                insights.neverFired().stream()
                        .map(handler -> Layouts.row(link(handler), Ui.muted(insights.whyNeverFired(handler)))));
    }

    private void section(String title, Stream<? extends Node> lines) {
        VBox section = new VBox(4, Ui.label(title.toUpperCase(Locale.ROOT), "heading"));
        lines.forEach(section.getChildren()::add);
        if (section.getChildren().size() > 1) {
            content.getChildren().add(section);
        }
    }

    private Node group(ChangeGroup group) {
        String what = group.change().isSure() ? Words.capital(group.change().title()) : "Blocked";
        VBox box = new VBox(RowFormats.tone(group.examples().get(0))
                .label(what + ": " + (group.title() + " " + group.kind()).strip() + " (" + group.count() + ")"));
        for (StepRow row : group.examples()) {
            String turn = row.place(40);
            box.getChildren()
                    .add(example(link(row), Layouts.keepWidth(Ui.label(Words.printable(row.cause()))), Ui.muted(turn)));
        }
        return box;
    }

    private Node denials(List<StepRow> alike) {
        String cause = Words.printable(Words.capital(alike.get(0).explained()));
        var box = new VBox(Tone.BLOCK.label(cause + " (" + alike.size() + ")"));
        alike.stream()
                .limit(MAX_EXAMPLES)
                .forEach(row -> box.getChildren().add(example(link(row), Ui.muted(row.place(40)))));
        return box;
    }

    private Node question(PermissionPrompts.AskedCommand kind) {
        HBox head = Layouts.row(
                Layouts.keepWidth(Ui.label(Words.printable(kind.name()) + " (" + kind.count() + ")", "strong")));
        var box = new VBox(head);
        PermissionPrompts.Suggestion suggestion = kind.suggestion().orElse(null);
        if (suggestion == null) {
            head.getChildren().add(Ui.muted("No narrow allow rule would help"));
            return box;
        }
        Label rule = Ui.label(Words.printable(suggestion.rule()), "mono");
        Label effect = Ui.muted("would let " + Words.count(suggestion.count(), "call") + " through");
        Button draft = Ui.button("Try as a draft", () -> draft(suggestion), Styles.SMALL);
        head.getChildren().addAll(rule, Layouts.keepWidth(effect), Layouts.spacer(), draft);
        suggestion.calls().stream().limit(MAX_EXAMPLES).forEach(call -> {
            Label note = call.isRiskyOrRefused() ? Tone.UNKNOWN.label(call.note()) : Ui.muted(call.note());
            box.getChildren().add(example(link(call.example()), Layouts.keepWidth(note)));
        });
        return box;
    }

    private void draft(PermissionPrompts.Suggestion suggestion) {
        Studio studio = context.studio();
        studio.editInBackground(
                step -> suggestion.draft(step, studio.places()),
                () -> studio.tell(suggestion.rule()
                        + " is in a draft of the Local layer. Run compares it with the saved files, call by call."));
    }

    private Node doubt(DoubtTally.RecurringDoubt doubt) {
        return new VBox(Ui.text(Words.printable(doubt.describe())), example(link(doubt.example())));
    }

    private Node finding(Finding finding) {
        Hyperlink place = context.sourceLink(finding.file(), finding.line());
        return new VBox(place, Ui.text(Words.printable(finding.message())));
    }

    private Node unguarded(Insights.Unguarded risk) {
        Runnable addHook =
                () -> context.navigator().addHook("PreToolUse", risk.example().tool());
        Button write = Ui.button("Write a guard for this", addHook, Styles.SMALL);
        Label title = Tone.UNKNOWN.label(Words.capital(risk.risk()) + " (" + risk.count() + ")");
        return Layouts.row(Layouts.keepWidth(title), link(risk.example()), Layouts.spacer(), write);
    }

    private static Node chart(String title, List<Insights.Count> counts) {
        GridPane bars = Forms.form();
        for (Insights.Count count : counts.subList(0, Math.min(counts.size(), MAX_BARS))) {
            double share = (double) count.count() / counts.get(0).count();
            HBox bar = RowFormats.bar(share, 120, Tone.NONE, String.valueOf(count.count()));
            Forms.addRow(bars, Words.brief(count.name(), 20), bar);
        }
        bars.setPrefWidth(330);
        return new VBox(
                4, Ui.label(title.toUpperCase(Locale.ROOT), "heading"), counts.isEmpty() ? Ui.muted("None") : bars);
    }

    private Node activity(Insights.HandlerStatistics activity, int most, boolean ran) {
        Hyperlink name = link(activity.handler());
        name.setMinWidth(280);
        name.setMaxWidth(280);
        HBox line = Layouts.row(name);
        for (Map.Entry<Insights.AnswerKind, Integer> answer : activity.answers()) {
            Tone tone = ran ? Tone.of(answer.getKey().signal()) : Tone.NONE;
            String figure = answer.getValue() + (ran ? " " + answer.getKey().name() : "");
            line.getChildren()
                    .add(Layouts.keepWidth(RowFormats.bar((double) answer.getValue() / most, 80, tone, figure)));
        }
        if (activity.alwaysFailed()) {
            line.getChildren().add(Layouts.keepWidth(Tone.ERROR.label("always failed")));
        }
        if (activity.timings().size() > 0) {
            var timings = activity.timings();
            String text = "median " + timings.percentile(50) + " ms, p95 " + timings.percentile(95) + " ms";
            line.getChildren().addAll(Layouts.spacer(), Ui.muted(text));
        }
        return line;
    }

    private static HBox example(Node... parts) {
        return Ui.styled(Layouts.row(parts), "example");
    }

    private Hyperlink link(Handler handler) {
        return Ui.link(
                handler.event() + " " + handler.title(),
                () -> context.navigator().openSource(handler));
    }

    private Hyperlink link(StepRow row) {
        String text =
                "#" + row.number() + " " + RowFormats.line(RuleSecrets.maskCommand(row.subject()), context.places());
        return Ui.styled(Ui.link(text, () -> reveal.accept(row)), "mono");
    }
}
