package dev.hookstudio.ui.common.trace;

import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Ui;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** What a handler wrote to stdout, to stderr and to files. Only the parts that hold something take room. */
final class OutputView extends VBox {
    private final TextViewer stdout = part("stdout");
    private final TextViewer stderr = part("stderr");
    private final TextViewer files = part("Files");
    private final Label nothing = Ui.hiddenIfEmpty(Ui.text("", "muted", "padded"));

    OutputView() {
        getChildren().add(nothing);
    }

    OutputView show(String out, String err, String diff, String whenEmpty) {
        return show(out, err, diff, whenEmpty, false);
    }

    /** Continued output keeps the selection and the scroll position. */
    OutputView show(String out, String err, String diff, String whenEmpty, boolean continued) {
        stdout.showOutput(out, continued);
        stderr.showOutput(err, continued);
        files.show(diff, Language.DIFF);
        Layouts.show(stdout.getParent(), !out.isEmpty());
        Layouts.show(stderr.getParent(), !err.isEmpty());
        Layouts.show(files.getParent(), !diff.isEmpty());
        nothing.setText(out.isEmpty() && err.isEmpty() && diff.isEmpty() ? whenEmpty : "");
        return this;
    }

    private TextViewer part(String name) {
        var viewer = new TextViewer(name + " text");
        viewer.setMinHeight(0);
        viewer.setPrefHeight(0);
        getChildren().add(Layouts.grow(new VBox(Ui.label(name, "heading", "stream"), Layouts.grow(viewer))));
        return viewer;
    }
}
