package dev.hookstudio.ui.bench;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.CodeEditor;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.RunButton;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** The choice of event and tool, and the input as a form, as JSON, and with its answers and files. */
final class InputPane extends BorderPane {
    private static final String FILES_HELP =
            "Files that handlers find in the project, in the sandbox only: {\"src/a.js\": \"text\"}";

    private enum InputPage {
        FORM,
        JSON,
        ANSWERS,
        FILES
    }

    private final ObjectProperty<InputPage> page = new SimpleObjectProperty<>(InputPage.FORM);
    private final ComboBox<EventSpec> event = Ui.choice("Event", Catalogue.events(), EventSpec::name);
    private final ComboBox<String> tool = Ui.choice("Tool", Catalogue.sampleTools(), name -> name);
    private boolean loading;

    InputPane(Context context, BenchViewModel model, Node footer) {
        event.setMinWidth(0);
        tool.setMinWidth(0);
        Ui.onChange(List.of(event.valueProperty(), tool.valueProperty()), () -> {
            if (!loading) {
                model.sample(event.getValue(), tool.getValue());
            }
        });
        tool.setPrefWidth(110);
        Label problem = Ui.hiddenIfEmpty(Ui.text("", "toned", "block", "padded"));
        Ui.watch(List.of(model.eventText, model.filesText), () -> problem.setText(model.problem()));
        var run = new RunButton("Run", "", model.running, () -> model.run(null, null), model::cancel);
        Node pages = Ui.bar(Ui.segments(page, one -> one == InputPage.JSON ? "JSON" : Ui.title(one)));
        setTop(new VBox(Ui.bar(event, tool, Ui.spacer(), run), pages));
        setBottom(new VBox(problem, footer));
        setMinWidth(340);
        Ui.watch(List.of(page, model.loads), () -> show(context, model));
    }

    /** Gives the focus to the first field of the input. */
    void focus() {
        applyCss();
        Stream.of(".text-input", ".code-area")
                .map(getCenter()::lookup)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(event)
                .requestFocus();
    }

    private void show(Context context, BenchViewModel model) {
        boolean focused = Focus.isIn(getCenter());
        if (model.problem().isEmpty()) {
            HookEvent loaded = model.trial().event();
            loading = true;
            Catalogue.find(loaded.name()).ifPresent(event::setValue);
            if (!loaded.tool().isEmpty()) {
                tool.setValue(loaded.tool());
            }
            Ui.show(tool, event.getValue().isAboutTool());
            loading = false;
        }
        setCenter(
                switch (page.get()) {
                    case FORM -> EventForm.of(model, context.studio().config());
                    case JSON -> editor("Event JSON", model.eventText);
                    case ANSWERS -> AnswersForm.of(model, context);
                    case FILES ->
                        new VBox(
                                Ui.text(FILES_HELP, "muted", "padded"),
                                Ui.grow(editor("Fixture files", model.filesText)));
                });
        if (focused) {
            focus();
        }
    }

    private static Node editor(String name, StringProperty text) {
        var editor = new CodeEditor(name, Language.JSON);
        editor.setText(text.get());
        editor.text().subscribe((old, now) -> text.set(now));
        return editor;
    }
}
