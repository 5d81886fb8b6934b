package dev.hookstudio.ui.common.widgets;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;

/** Builds a dialog: a column of content from top to bottom, and its buttons from left to right. */
public final class DialogBuilder {
    private final Dialogs dialogs;
    private final String title;
    private final double width;
    private final List<Node> content = new ArrayList<>();
    private final List<Button> buttons = new ArrayList<>();

    public DialogBuilder(Dialogs dialogs, String title, double width) {
        this.dialogs = dialogs;
        this.title = title;
        this.width = width;
    }

    public DialogBuilder add(Node... nodes) {
        content.addAll(List.of(nodes));
        return this;
    }

    public DialogBuilder text(String text, String... classes) {
        return add(Ui.text(text, classes));
    }

    public DialogBuilder note(String text) {
        return add(Ui.note(text));
    }

    /** Adds a button that closes the dialog, and then acts. */
    public DialogBuilder action(String text, Runnable action, String... classes) {
        buttons.add(dialogs.action(text, action, classes));
        return this;
    }

    /** Adds the highlighted {@link #action}. */
    public DialogBuilder accept(String text, Runnable action) {
        return action(text, action, Styles.ACCENT);
    }

    public void show(Button... lastButtons) {
        buttons.addAll(List.of(lastButtons));
        Node body = content.size() == 1 ? content.get(0) : Layouts.column(content.toArray(Node[]::new));
        dialogs.show(title, width, body, buttons.toArray(Button[]::new));
    }
}
