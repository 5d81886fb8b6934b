package dev.hookstudio.ui.layers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.model.Field;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.ui.common.Ui;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.VBox;

/** The control for one field of a handler. It writes only values that are valid, and says why others are not. */
final class FieldInput {
    private final Field field;
    private final Control control;
    private final Label problem = Ui.text("", "toned", "block");
    private final Consumer<JsonNode> onChange;
    private boolean loading;

    FieldInput(Field field, JsonNode value, Consumer<JsonNode> onChange) {
        this.field = field;
        this.onChange = onChange;
        this.control = Ui.named(control(value), "Field " + field.name());
        control.setTooltip(Ui.tooltip(field.help()));
        Ui.show(problem, false);
        show(value);
    }

    VBox view() {
        return new VBox(2, control, problem);
    }

    ObservableValue<String> text() {
        return ((TextInputControl) control).textProperty();
    }

    /** Takes a value from the file, unless the control already means it. */
    void show(JsonNode value) {
        loading = true;
        if (control instanceof CheckBox box) {
            box.setSelected(value.booleanValue());
        } else if (control instanceof ComboBox<?> box) {
            box.getSelectionModel().select(field.choices().indexOf(value.asText()) + 1);
        } else if (control instanceof TextInputControl input
                && !parse(input.getText()).equals(Optional.of(value))) {
            input.setText(Json.text(value));
        }
        loading = false;
    }

    private Control control(JsonNode value) {
        if (field.kind() == Field.Kind.FLAG) {
            var box = new CheckBox(field.help());
            box.selectedProperty()
                    .addListener((observable, old, on) -> changed(on ? BooleanNode.TRUE : MissingNode.getInstance()));
            return box;
        }
        if (!field.choices().isEmpty()) {
            ComboBox<String> box = Ui.choice(
                    field.name(),
                    Stream.concat(Stream.of(""), field.choices().stream()).toList(),
                    choice -> choice.isEmpty() ? "default" : choice);
            box.valueProperty()
                    .addListener((observable, old, now) ->
                            changed(now.isEmpty() ? MissingNode.getInstance() : TextNode.valueOf(now)));
            return box;
        }
        TextInputControl input = new TextField();
        // A one-line field would drop the line breaks.
        if (field.name().equals("prompt") || value.asText().matches("(?s).*[\\n\\t].*")) {
            var area = new TextArea();
            area.setPrefRowCount(3);
            area.setWrapText(true);
            input = area;
        }
        input.setPromptText(
                field.kind() == Field.Kind.TEXT || field.kind() == Field.Kind.SECONDS
                        ? field.help()
                        : (field.kind() == Field.Kind.TEXTS ? "[\"…\"]  " : "{\"…\": \"…\"}  ") + field.help());
        input.textProperty().addListener((observable, old, now) -> parse(now).ifPresent(this::changed));
        return input;
    }

    private Optional<JsonNode> parse(String text) {
        Optional<JsonNode> value;
        try {
            JsonNode typed = text.isEmpty() && !field.required()
                    ? MissingNode.getInstance()
                    : field.kind() == Field.Kind.TEXT ? TextNode.valueOf(text) : Json.parse(text);
            value = Optional.of(typed)
                    .filter(parsed -> field.problemIn(Json.object().set(field.name(), parsed))
                            .isEmpty());
        } catch (SyntaxException e) {
            value = Optional.empty();
        }
        problem.setText("Not applied: it must be " + field.expected() + ".");
        Ui.show(problem, value.isEmpty());
        return value;
    }

    private void changed(JsonNode value) {
        if (!loading) {
            onChange.accept(value);
        }
    }
}
