package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.report.EventFacts;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.Tone;
import dev.hookstudio.ui.common.Ui;
import java.util.Comparator;
import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Explains the chosen event, and shows which handlers would run for a value. */
final class EventPane extends VBox {
    private static final double WIDTH = 350;

    private final LifecycleViewModel model;
    private final Context context;
    private final VBox facts = Ui.styled(Ui.column(), "facts");
    private final VBox handlers = Ui.named(Ui.column(), "Handlers for this value");
    private final TextField value = Ui.field("Value to try", "");
    private final TextField argument = Ui.field("Command or file to try", "");
    private final Label sample = Ui.text("", "mono");

    EventPane(LifecycleViewModel model, Context context) {
        this.model = model;
        this.context = context;
        value.textProperty().bindBidirectional(model.value);
        argument.textProperty().bindBidirectional(model.argument);
        getChildren()
                .addAll(
                        Ui.grow(Ui.scroll(facts)),
                        Ui.styled(
                                Ui.row(
                                        Ui.named(
                                                Ui.button(
                                                        "Add hook",
                                                        Feather.PLUS,
                                                        () -> context.navigator()
                                                                .addHook(
                                                                        model.event
                                                                                .get()
                                                                                .name(),
                                                                        model.matcher())),
                                                "Add hook on this event"),
                                        Ui.button("Test in Bench", Feather.PLAY, this::test)),
                                "padded"));
        getStyleClass().add("event-pane");
        setMinWidth(WIDTH);
        setPrefWidth(WIDTH);
        Ui.watch(model.event, this::explain);
        Ui.watch(model.candidates, this::list);
    }

    void test() {
        context.navigator().openInBench(Trial.of(model.sample()));
    }

    void focusValue() {
        value.requestFocus();
    }

    private void explain(EventSpec spec) {
        var about = new EventFacts(spec);
        List<Node> rows = facts.getChildren();
        rows.clear();
        rows.addAll(List.of(
                Ui.named(Ui.label(spec.name(), "verdict"), spec.name() + " explained"),
                Ui.text(spec.when()),
                Ui.label("WHAT WOULD RUN", "heading"),
                Ui.text(about.matcher(), "muted", "small")));
        if (!spec.matcherField().isEmpty()) {
            rows.add(value);
        }
        if (spec.isAboutTool()) {
            rows.add(argument);
        }
        handlers.getChildren().clear();
        GridPane exits = Ui.form();
        about.exits().forEach((exit, effect) -> Ui.addRow(exits, exit, Ui.text(effect, "small")));
        exits.getChildren().forEach(cell -> GridPane.setValignment(cell, VPos.TOP));
        rows.addAll(List.of(
                handlers,
                Ui.label("WHAT A HANDLER'S EXIT DOES", "heading"),
                exits,
                Ui.label("WHAT IT CAN REPLY, AS JSON", "heading")));
        about.replies()
                .forEach(
                        (field, takes) -> rows.add(new VBox(Ui.text(field, "mono"), Ui.text(takes, "muted", "small"))));
        rows.addAll(List.of(Ui.label("A SAMPLE INPUT", "heading"), sample, Ui.text(about.caveat(), "muted", "small")));
    }

    private void list(List<Planner.Candidate> candidates) {
        List<Node> rows = handlers.getChildren();
        rows.clear();
        candidates.stream()
                .sorted(Comparator.comparing(candidate -> !candidate.match().hit()))
                .map(this::row)
                .forEach(rows::add);
        if (candidates.isEmpty()) {
            rows.add(Ui.text("No layer has a handler on this event yet."));
        }
        for (Finding finding : model.problems()) {
            rows.add(Tone.of(finding.severity())
                    .banner(new VBox(
                            Ui.text(finding.message(), "small"),
                            link(
                                    "Open the source",
                                    () -> context.navigator().openSource(finding.file(), finding.line())))));
        }
        argument.setPromptText(model.sample().subject());
        Ui.show(
                argument,
                candidates.stream()
                        .anyMatch(candidate -> !candidate.handler().text("if").isEmpty()));
        sample.setText(Json.pretty(model.sample().input()));
    }

    private Node row(Planner.Candidate candidate) {
        Handler handler = candidate.handler();
        Label verdict = switch (candidate.match().kind()) {
            case HIT -> Ui.label("runs", "strong");
            case MISS -> Ui.label("skips", "muted");
            case UNKNOWN -> Ui.label("unsure", "toned", "unknown");
        };
        verdict.setMinWidth(46);
        return new HBox(
                verdict,
                new VBox(
                        link(handler.title(), () -> context.navigator().openSource(handler)),
                        Ui.text(candidate.match().why() + ".", "muted", "small")));
    }

    private static Hyperlink link(String text, Runnable action) {
        Hyperlink link = Ui.link(text, action);
        link.setPadding(Insets.EMPTY);
        return Ui.named(link, text);
    }
}
