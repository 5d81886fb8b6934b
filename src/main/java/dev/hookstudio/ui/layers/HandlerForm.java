package dev.hookstudio.ui.layers;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.HookEdits;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.Tone;
import dev.hookstudio.ui.common.Ui;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The selected handler's fields. It keeps its controls while the same handler is edited, so typing is never disturbed. */
final class HandlerForm extends BorderPane {
    private final Context context;
    private final LayersViewModel model;
    private final CardActions actions;
    private final Map<String, FieldInput> inputs = new LinkedHashMap<>();
    private final VBox notes = new VBox();
    private List<Object> shape = List.of();

    HandlerForm(Context context, LayersViewModel model, CardActions actions) {
        this.context = context;
        this.model = model;
        this.actions = actions;
        setMinSize(0, 0);
    }

    void show(LayersViewModel.Card card) {
        Handler handler = card.handler();
        setTop(toolbar(card));
        notes.getChildren()
                .setAll(card.findings().stream()
                        .map(finding -> Tone.of(finding.severity()).banner(Ui.text(finding.message())))
                        .toList());
        if (!card.idle().isEmpty() && notes.getChildren().isEmpty()) {
            notes.getChildren().add(Tone.NONE.banner(Ui.text(card.idle() + ".")));
        }
        boolean editable =
                card.parked() == null && handler.fields().isObject() && HookEdits.isGrouped(handler.pointer());
        List<Object> now = List.of(
                handler.source(),
                handler.pointer(),
                handler.text("type"),
                editable,
                handler.target().contains("\n"));
        if (!now.equals(shape)) {
            shape = now;
            Node fields = fields(handler);
            fields.setDisable(!editable);
            setCenter(Ui.scroll(new VBox(notes, fields)));
        }
        inputs.forEach((name, input) -> input.show(
                name.equals("matcher")
                        ? (handler.matcher().isEmpty()
                                ? MissingNode.getInstance()
                                : TextNode.valueOf(handler.matcher()))
                        : handler.fields().path(name)));
    }

    private Node toolbar(LayersViewModel.Card card) {
        Handler handler = card.handler();
        HBox bar = Ui.bar(
                Ui.label(handler.source().title() + " › " + handler.event() + " › " + handler.name(), "strong"),
                Ui.spacer());
        if (card.parked() != null) {
            bar.getChildren().add(Ui.button("Switch on", () -> model.toggle(card), Styles.ACCENT));
            return bar;
        }
        Button test = Ui.button(
                "Test in Bench",
                Feather.PLAY,
                () -> context.navigator()
                        .openInBench(Trial.reaching(handler, context.studio().places())));
        test.setDisable(Catalogue.find(handler.firesOn()).isEmpty());
        bar.getChildren()
                .addAll(
                        test,
                        Ui.menu("Move to", () -> actions.destinations(handler, false)),
                        Ui.menu("More", () -> actions.menu(card)));
        return bar;
    }

    private Node fields(Handler handler) {
        inputs.clear();
        GridPane form = Ui.styled(Ui.form(), "padded");
        Optional<EventSpec> spec = Catalogue.find(handler.firesOn());
        var matcher = new FieldInput(
                Field.optional(
                        "matcher",
                        Field.Kind.TEXT,
                        "Empty matches everything. It applies to every handler of this group"),
                MissingNode.getInstance(),
                value -> model.setMatcher(handler, value.asText()));
        inputs.put("matcher", matcher);
        Label explanation = Ui.text("", "muted");
        Ui.watch(
                matcher.text(),
                text -> explanation.setText(
                        spec.map(known -> Explanations.matcher(text, known)).orElse("")));
        Ui.addRow(form, "matcher", matcher.view());
        Ui.addRow(form, "", explanation);

        ComboBox<HandlerType> type = Ui.choice(
                "Handler type",
                Stream.of(HandlerType.values())
                        .filter(one -> one == handler.type()
                                || spec.map(known -> known.takes(one)).orElse(true))
                        .toList(),
                Words::id);
        type.setValue(HandlerType.named(handler.text("type")).orElse(null));
        type.valueProperty()
                .addListener((observable, old, now) -> model.setType(
                        requireNonNullElse(context.studio().selected().get(), handler), now));
        Ui.addRow(form, "type", type);
        for (Field field : handler.type().fields()) {
            var input = new FieldInput(
                    field, handler.fields().path(field.name()), value -> model.setField(handler, field.name(), value));
            inputs.put(field.name(), input);
            VBox view = input.view();
            if (field.name().equals("if")) {
                spec.ifPresent(known -> view.getChildren().add(ruleTrial(input, known)));
            }
            Ui.addRow(form, field.name(), view);
        }
        return form;
    }

    private Node ruleTrial(FieldInput rule, EventSpec spec) {
        TextField sample = Ui.field("Sample for if", "A command or a path to try the rule on");
        sample.setText("git push origin main");
        Label result = Ui.text("", "muted");
        VBox box = new VBox(2, Ui.row(Ui.whole(Ui.label("Try", "muted")), Ui.grow(sample)), result);
        Ui.watch(List.of(rule.text(), sample.textProperty()), () -> {
            Ui.show(box, !rule.text().getValue().isEmpty());
            result.setText(Explanations.rule(
                    rule.text().getValue(),
                    sample.getText(),
                    spec,
                    context.studio().places()));
        });
        return box;
    }
}
