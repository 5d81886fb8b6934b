package dev.hookstudio.ui.replay;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Source;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.replay.why.Explainer;
import dev.hookstudio.replay.why.Explanation;
import dev.hookstudio.replay.why.RecordedRows;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** What the recording says of an event: who denied, asked or failed, and why, with links to the hooks and rules here. */
final class RecordedPane extends ScrollPane {
    /** @param others the handlers that get the event today, and that no incident names */
    private record Account(RecordedEvent entry, List<Explanation> incidents, List<Handler> others) {}

    private final Context context;
    private final BackgroundJobs.LatestJob explaining;
    private final VBox content = new VBox();
    private @Nullable Account shown;

    RecordedPane(Context context) {
        this.context = context;
        this.explaining = context.studio().work().latest();
        setContent(content);
        setFitToWidth(true);
    }

    void show(RecordedEvent entry) {
        Configuration config = context.studio().config();
        explaining.start(() -> account(new Explainer(config), entry), this::render);
    }

    /** Opens the hook or rule that decided, or else the first handler. Returns false if there is none here. */
    boolean openSource() {
        if (shown == null) {
            return false;
        }
        var rule = shown.incidents().stream()
                .flatMap(one -> Stream.ofNullable(one.rule()))
                .findFirst();
        var handler = Stream.concat(
                        shown.incidents().stream().flatMap(one -> one.handlers().stream()), shown.others().stream())
                .findFirst();
        rule.ifPresentOrElse(context.navigator()::openSource, () -> handler.ifPresent(context.navigator()::openSource));
        return rule.isPresent() || handler.isPresent();
    }

    private static Account account(Explainer explainer, RecordedEvent entry) {
        List<Explanation> incidents = explainer.explain(entry);
        List<Handler> others = explainer.chosen(entry.event()).stream()
                .filter(handler ->
                        incidents.stream().noneMatch(one -> one.handlers().contains(handler)))
                .toList();
        return new Account(entry, incidents, others);
    }

    private void render(Account account) {
        shown = account;
        RecordedEvent entry = account.entry();
        content.getChildren()
                .setAll(account.incidents().stream().map(this::incident).toList());
        if (account.incidents().isEmpty()) {
            content.getChildren().add(Tone.NONE.banner(Ui.text(uneventful(entry), "strong")));
        }
        VBox rest = Ui.styled(new VBox(2 * Layouts.GAP), "account");
        String subject = entry.event().subject();
        if (!subject.isEmpty()) {
            String title = entry.event().tool().isEmpty() ? "THE EVENT" : "THE CALL";
            rest.getChildren()
                    .add(new VBox(
                            2,
                            Ui.label(title, "heading"),
                            Ui.text(Words.printable(Words.brief(subject, 600)), "mono")));
        }
        if (!account.others().isEmpty()) {
            boolean named =
                    account.incidents().stream().anyMatch(one -> !one.handlers().isEmpty());
            var others = new VBox(
                    2, Ui.label(named ? "OTHER HANDLERS THAT GET IT TODAY" : "HANDLERS THAT GET IT TODAY", "heading"));
            account.others().forEach(handler -> others.getChildren().add(link(handler)));
            rest.getChildren().add(others);
        }
        if (!entry.answers().isEmpty()) {
            rest.getChildren().add(Ui.inlineLink("The hooks' answers as recorded…", () -> showAnswers(entry)));
        }
        content.getChildren().add(rest);
    }

    private Node incident(Explanation one) {
        Tone tone = Tone.of(RecordedRows.signal(one.incident()));
        Label verdict = Ui.styled(tone.text(Words.printable(Words.capital(one.summary()))), "verdict");
        String reason = Words.printable(Words.brief(one.incident().reason(), 600));
        var details = new VBox(
                4, Ui.hiddenIfEmpty(Ui.text(reason)), Ui.hiddenIfEmpty(Ui.note(Words.printable(one.caveat()))));
        one.handlers().forEach(handler -> details.getChildren().add(link(handler)));
        PermissionRule rule = one.rule();
        if (rule != null) {
            details.getChildren().add(link(rule.shown(), rule.source(), rule.line()));
        }
        return new VBox(tone.banner(verdict), Ui.styled(details, "account"));
    }

    private Node link(Handler handler) {
        return link(handler.name(), handler.source(), handler.line());
    }

    private Node link(String name, Source source, int line) {
        Hyperlink place = context.sourceLink(source.file(), line);
        place.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        return Layouts.row(Ui.label(Words.printable(name), "mono"), Layouts.spacer(), place);
    }

    private void showAnswers(RecordedEvent entry) {
        String answers = entry.answers().stream().map(Json::pretty).collect(joining("\n"));
        context.dialog("The hooks' answers as recorded", 720)
                .add(TextViewer.framed("Recorded answers", 360).show(answers, Language.JSON))
                .show();
    }

    private static String uneventful(RecordedEvent entry) {
        RecordedOutcome recorded = entry.recorded();
        if (!entry.event().name().equals("PreToolUse")) {
            return "No block and no hook error is recorded.";
        }
        if (recorded == null) {
            return "No result is recorded for this call.";
        }
        return recorded.course() == RecordedOutcome.Disposition.RAN_UNASKED
                ? "It ran without asking."
                : "It ran. The transcript does not say whether you were asked.";
    }
}
