package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.config.draft.Parking;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.match.Match;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.report.EventFacts;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    private static final int SHOWN_CHARS = 4000;

    private final LifecycleViewModel model;
    private final Context context;
    private final VBox intro = Layouts.column();
    private final VBox facts = Layouts.column();
    private final Label inputTitle = Ui.label("", "heading");
    private final Label caveat = Ui.text("", "muted", "small");
    private final VBox handlers = Ui.named(Layouts.column(), "Handlers for this value");
    private final TextField value = Ui.field("Value to try", "");
    private final TextField argument = Ui.field("Command or file to try", "");
    private final Label sample = Ui.text("", "mono");
    private final OrderView order;

    EventPane(LifecycleViewModel model, PlaybackViewModel playback, Context context) {
        this.model = model;
        this.context = context;
        this.order = new OrderView(context.navigator());
        value.textProperty().bindBidirectional(model.value);
        argument.textProperty().bindBidirectional(model.argument);
        // Playback must not overwrite a field that has the focus.
        Stream.of(value, argument)
                .forEach(field -> field.focusedProperty().subscribe((old, focused) -> {
                    if (focused) {
                        playback.freezePanel();
                    }
                }));
        Listeners.watch(
                playback.played, step -> inputTitle.setText(step == null ? "A SAMPLE INPUT" : "THE RECORDED INPUT"));
        VBox content = Layouts.column(intro, value, argument, order, handlers, facts, inputTitle, sample, caveat);
        Runnable addHook = () -> context.navigator().addHook(model.event.get().name(), model.matcher());
        HBox buttons = Layouts.row(
                Ui.named(Ui.button("Add hook", Feather.PLUS, addHook), "Add hook on this event"),
                Ui.button("Test in Bench", Feather.PLAY, this::test));
        getChildren().addAll(Layouts.grow(Layouts.scroll(Ui.styled(content, "facts"))), Ui.styled(buttons, "padded"));
        getStyleClass().add("event-pane");
        setMinWidth(WIDTH);
        setPrefWidth(WIDTH);
        Listeners.watch(model.event, this::explain);
        Listeners.watch(model.forecast, forecast -> {
            if (forecast != null) {
                Focus.keep(handlers, () -> list(forecast));
            }
        });
    }

    void test() {
        context.navigator().openInBench(model.trial());
    }

    void focusValue() {
        value.requestFocus();
    }

    private void explain(EventSpec spec) {
        var about = new EventFacts(spec);
        intro.getChildren()
                .setAll(
                        Ui.named(Ui.label(spec.name(), "verdict"), spec.name() + " explained"),
                        Ui.text(spec.when()),
                        Ui.label("WHAT WOULD RUN", "heading"),
                        Ui.text(about.matcher(), "muted", "small"));
        Layouts.show(value, !spec.matcherField().isEmpty());
        Layouts.show(argument, spec.isAboutTool() && argument.isVisible());
        handlers.getChildren().clear();
        Layouts.show(order, false);
        List<Node> rows = facts.getChildren();
        rows.clear();
        GridPane exits = Forms.form();
        about.exits().forEach((exit, effect) -> Forms.addRow(exits, exit, Ui.text(effect, "small")));
        Forms.alignTop(exits);
        rows.addAll(List.of(
                Ui.label("WHAT A HANDLER'S EXIT DOES", "heading"),
                exits,
                Ui.label("WHAT IT CAN REPLY, AS JSON", "heading")));
        about.replies()
                .forEach(
                        (field, takes) -> rows.add(new VBox(Ui.text(field, "mono"), Ui.text(takes, "muted", "small"))));
        caveat.setText(about.caveat());
    }

    private void list(LifecycleViewModel.Forecast forecast) {
        List<Planner.Candidate> candidates = forecast.candidates();
        List<Node> rows = handlers.getChildren();
        rows.clear();
        candidates.stream()
                .sorted(Comparator.comparing(candidate -> !candidate.match().hit()))
                .collect(Collectors.groupingBy(
                        Planner.Candidate::match,
                        LinkedHashMap::new,
                        Collectors.mapping(Planner.Candidate::handler, Collectors.toList())))
                .forEach((match, alike) -> rows.add(row(match, alike)));
        for (Parking.Parked parked : forecast.switchedOff()) {
            rows.add(row(
                    Ui.label("off", "toned", "unknown"),
                    link(parked.handler().title(), () -> context.navigator().openSource(parked.store(), 1)),
                    "Switched off in Hook Studio, so it never runs. Switch it on in Layers"));
        }
        if (rows.isEmpty()) {
            rows.add(Ui.text("No layer has a handler on this event yet."));
        }
        for (Finding finding : forecast.problems()) {
            Hyperlink open =
                    link("Open the source", () -> context.navigator().openSource(finding.file(), finding.line()));
            rows.add(Tone.of(finding.severity()).banner(new VBox(Ui.text(finding.message(), "small"), open)));
        }
        forecast.order().ifPresent(order::show);
        Layouts.show(order, forecast.order().isPresent());
        boolean conditional = forecast.order().isPresent()
                || candidates.stream()
                        .anyMatch(candidate -> !candidate.handler().text("if").isEmpty());
        argument.setPromptText(Words.brief(forecast.input().subject(), 200));
        boolean inUse = argument.isFocused() || !model.argument.get().isEmpty();
        Layouts.show(argument, model.event.get().isAboutTool() && (conditional || inUse));
        String input = Json.pretty(forecast.input().input());
        sample.setText(Words.printable(input.length() > SHOWN_CHARS ? input.substring(0, SHOWN_CHARS) + "…" : input));
    }

    /** Handlers that are chosen or skipped for the same reason share a row, so that the reason is given once. */
    private Node row(Match match, List<Handler> alike) {
        Label verdict = switch (match.kind()) {
            case HIT -> Ui.label("fires", "strong");
            case MISS -> Ui.muted("skips");
            case UNKNOWN -> Ui.label("unsure", "toned", "unknown");
        };
        var links = new VBox();
        alike.forEach(handler -> links.getChildren()
                .add(link(handler.title(), () -> context.navigator().openSource(handler))));
        return row(verdict, links, match.why());
    }

    private static Node row(Label verdict, Node links, String why) {
        verdict.setMinWidth(46);
        return new HBox(verdict, new VBox(links, Ui.text(why + ".", "muted", "small")));
    }

    private static Hyperlink link(String text, Runnable action) {
        return Ui.named(Ui.inlineLink(text, action), text);
    }
}
