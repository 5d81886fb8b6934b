package dev.hookstudio.ui.bench;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.HBox;

/** The line under the table, in which new rows are typed or pasted. */
final class CallField extends HBox {
    CallField(Context context, CaseEdits edits, Consumer<Path> added) {
        super(Ui.GAP);
        var denied = new SimpleObjectProperty<>(true);
        TextField field = new TextField() {
            /** Several lines go to the paste dialog, because a text field would join them into one command. */
            @Override
            public void paste() {
                String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
                if (text.strip().contains("\n")) {
                    CallField.paste(context, edits, text, added);
                } else {
                    super.paste();
                }
            }
        };
        field.setPromptText("Add a call: git push --force, or Read(.env). Then Enter");
        field.setOnAction(event -> {
            if (edits.addLines(field.getText(), denied.get(), added)) {
                field.clear();
            }
        });
        getChildren().addAll(Ui.grow(Ui.named(field, "New call")), want(denied));
        Ui.styled(this, "bar");
    }

    static void paste(Context context, CaseEdits edits, String text, Consumer<Path> added) {
        var denied = new SimpleObjectProperty<>(true);
        TextArea lines = Ui.styled(Ui.named(new TextArea(text), "Calls"), "mono");
        lines.setPrefRowCount(12);
        Runnable add = () -> {
            if (edits.addLines(lines.getText(), denied.get(), added)) {
                context.dialogs().close();
            }
        };
        context.dialog("Paste calls", 680)
                .note(
                        "One a line: a Bash command, another tool as in Read(.env), or an event as JSON. None is carried out.")
                .add(lines, want(denied))
                .show(Ui.button("Add rows", add, Styles.ACCENT));
    }

    private static Node want(ObjectProperty<Boolean> denied) {
        return Ui.segments(denied, List.of(true, false), one -> one ? "Must be denied" : "Must pass");
    }
}
