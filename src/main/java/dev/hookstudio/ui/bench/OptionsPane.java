package dev.hookstudio.ui.bench;

import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.CodeEditor;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** The rest of the input: its other fields, the whole as JSON, and its answers and files. */
final class OptionsPane extends BorderPane {
    private static final double HEIGHT = 200;
    private static final String FILES_HELP =
            "Files that handlers find in the project, in the sandbox only: {\"src/a.js\": \"text\"}";

    private enum OptionsPage {
        FIELDS,
        JSON,
        ANSWERS,
        FILES
    }

    OptionsPane(Context context, BenchViewModel model) {
        var page = new SimpleObjectProperty<>(OptionsPage.FIELDS);
        Node json = editor("Event JSON", model.input.eventText);
        Node files = new VBox(
                Ui.text(FILES_HELP, "muted", "padded"), Layouts.grow(editor("Fixture files", model.input.filesText)));
        setTop(Layouts.bar(Choices.segments(page, one -> one == OptionsPage.JSON ? "JSON" : Ui.title(one))));
        setPrefHeight(HEIGHT);
        Ui.styled(this, "options");
        Listeners.watch(
                List.of(page, model.loads),
                () -> Focus.keep(
                        this,
                        () -> setCenter(
                                switch (page.get()) {
                                    case FIELDS ->
                                        EventForm.of(model, context.studio().config());
                                    case JSON -> json;
                                    case ANSWERS -> AnswersForm.of(model, context);
                                    case FILES -> files;
                                })));
    }

    private static Node editor(String name, StringProperty text) {
        var editor = new CodeEditor(name, Language.JSON);
        Listeners.watch(text, editor::setText);
        editor.text().subscribe((old, now) -> text.set(now));
        return editor;
    }
}
