package dev.hookstudio.ui.layers.parts;

import dev.hookstudio.model.Field;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** The control for one field of a handler. */
public final class FieldInput extends VBox {
    private static final Set<String> CODE = Set.of("command", "matcher", "if", "rule", "url");
    /** A longer text would not be seen whole on one line. */
    private static final int LINE_CHARS = 70;

    private final FormField model;
    private final Consumer<Boolean> onFocus;
    private Control control;
    private boolean showing;

    public FieldInput(FormField model, Consumer<Boolean> onFocus) {
        super(2);
        this.model = model;
        this.onFocus = onFocus;
        this.control = control();
        Label problem = Ui.hiddenIfEmpty(Ui.text(model.problem, "toned", "block"));
        getChildren().addAll(control, problem);
        Listeners.watch(model.text, this::show);
    }

    private void show(String text) {
        if (control instanceof TextField && needsLines()) {
            control = control();
            getChildren().set(0, control);
        }
        showing = true;
        if (control instanceof CheckBox box) {
            box.setSelected(text.equals("true"));
        } else if (control instanceof ComboBox<?> box) {
            box.getSelectionModel().select(model.field.choices().indexOf(text) + 1);
        } else if (control instanceof TextInputControl input && !input.getText().equals(text)) {
            if (input.isFocused()) {
                // If the field has the focus, this is an undo or redo, so the caret moves to the change.
                TextEdit edit = TextEdit.between(input.getText(), text);
                input.replaceText(edit.start(), edit.end(), edit.replacement());
            } else {
                input.setText(text);
            }
        }
        showing = false;
    }

    /** A one-line field would drop line breaks and tabs. */
    private boolean needsLines() {
        return model.field.name().equals("prompt") || model.text.get().chars().anyMatch(c -> c == '\n' || c == '\t');
    }

    private Control control() {
        Field field = model.field;
        Control made =
                field.kind() == Field.JsonType.FLAG ? flag() : field.choices().isEmpty() ? textInput() : choice();
        return Ui.named(Ui.withTooltip(made, field.help()), "Field " + field.name());
    }

    private Control flag() {
        var box = new CheckBox(model.field.help());
        box.selectedProperty().subscribe((old, on) -> typed(on ? "true" : ""));
        return box;
    }

    private Control choice() {
        ComboBox<String> box = Choices.choice(
                model.field.name(),
                Stream.concat(Stream.of(""), model.field.choices().stream()).toList(),
                choice -> choice.isEmpty() ? "default" : choice);
        box.valueProperty().subscribe((old, now) -> typed(now));
        return box;
    }

    private Control textInput() {
        Field field = model.field;
        TextInputControl input = new TextField();
        if (needsLines() || model.text.get().length() > LINE_CHARS) {
            var area = new TextArea();
            area.setPrefRowCount(3);
            area.setWrapText(true);
            area.addEventFilter(KeyEvent.KEY_PRESSED, FieldInput::leaveOnTab);
            input = area;
        }
        if (CODE.contains(field.name())) {
            Ui.styled(input, "mono");
        }
        input.setPromptText(
                field.kind() == Field.JsonType.TEXT || field.kind() == Field.JsonType.SECONDS
                        ? field.help()
                        : (field.kind() == Field.JsonType.TEXTS ? "[\"…\"]  " : "{\"…\": \"…\"}  ") + field.help());
        input.textProperty().subscribe((old, now) -> typed(now));
        input.focusedProperty().subscribe((old, focused) -> onFocus.accept(focused));
        return input;
    }

    /** Tab leads through a form. A text area would type it instead, and only leave with Ctrl. */
    private static void leaveOnTab(KeyEvent press) {
        if (new KeyCodeCombination(KeyCode.TAB).match(press)) {
            press.consume();
            Event.fireEvent(
                    press.getTarget(),
                    new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, true, false, false));
        }
    }

    private void typed(String text) {
        if (!showing) {
            model.typed(text);
        }
    }
}
