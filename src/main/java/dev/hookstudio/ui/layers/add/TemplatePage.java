package dev.hookstudio.ui.layers.add;

import dev.hookstudio.model.Source;
import dev.hookstudio.templates.Template;
import dev.hookstudio.templates.Templates;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.TargetFiles;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The ready-made hooks, each with what it would add. */
final class TemplatePage implements AddHookPage {
    private final Studio studio;
    private final ListView<Template> templates = Tables.list("Templates", template -> Ui.label(template.title()));
    private final ComboBox<Source> target;
    private final Node view;

    TemplatePage(Studio studio, String event, Source preferred) {
        this.studio = studio;
        this.target = TargetFiles.choice(studio, preferred);
        templates.getItems().setAll(Templates.all());
        templates
                .getSelectionModel()
                .select(templates.getItems().stream()
                        .filter(template -> template.event().equals(event))
                        .findFirst()
                        .orElse(templates.getItems().get(0)));
        Label description = Ui.text("");
        Label where = Ui.muted("");
        TextViewer text = Ui.styled(new TextViewer("Template script"), "framed");
        Listeners.watch(templates.getSelectionModel().selectedItemProperty(), template -> {
            boolean rows = !template.protections().isEmpty();
            description.setText(template.description());
            where.setText(
                    rows
                            ? "Adds these protections, which you can then change under Protect."
                            : template.event() + (template.matcher().isEmpty() ? "" : ", for " + template.matcher()));
            text.show(template.text(), rows ? Language.JSON : Language.SHELL);
        });
        templates.setMinWidth(240);
        VBox about = Layouts.column(description, where, Layouts.grow(text));
        about.setPrefWidth(0);
        view = Layouts.column(
                Layouts.grow(new HBox(2 * Layouts.GAP, Ui.styled(templates, "framed"), Layouts.grow(about))),
                TargetFiles.row(target));
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public ObservableValue<Boolean> ready() {
        return target.valueProperty().isNotNull();
    }

    @Override
    public void add() {
        Template template = templates.getSelectionModel().getSelectedItem();
        Source source = target.getValue();
        studio.editInBackground(
                step -> template.addTo(step, source, studio.places()),
                () -> studio.selection()
                        .select(source, handler -> handler.event().equals(template.event())));
    }
}
