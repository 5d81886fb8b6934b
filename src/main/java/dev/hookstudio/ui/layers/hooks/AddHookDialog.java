package dev.hookstudio.ui.layers.hooks;

import atlantafx.base.theme.Styles;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Source;
import dev.hookstudio.templates.Template;
import dev.hookstudio.templates.Templates;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.common.NewScriptForm;
import dev.hookstudio.ui.common.TargetFiles;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Adds a hook from a template, as a new script, or through three questions: when, how to judge, and for whom. */
public record AddHookDialog(Context context, HooksViewModel model) {
    private enum StartingPoint {
        TEMPLATE("From a template"),
        SCRIPT("New script"),
        GUIDE("Answer three questions");

        final String title;

        StartingPoint(String title) {
            this.title = title;
        }
    }

    /** The event and the matcher may be empty. */
    public void show(String event, String matcher, Source preferred) {
        ComboBox<Source> target = TargetFiles.choice(context.studio(), preferred);
        var script = new NewScriptForm(context.studio(), target, event, matcher);
        ListView<Template> templates = Tables.list("Templates", template -> Ui.label(template.title()));
        templates.getItems().setAll(Templates.all());
        Optional<Template> fitting = Templates.all().stream()
                .filter(template -> event.isEmpty() || template.event().equals(event))
                .findFirst();
        templates.getSelectionModel().select(fitting.orElse(Templates.all().get(0)));

        ComboBox<EventSpec> when = Ui.choice("When", Catalogue.events(), spec -> spec.name() + ": " + spec.when());
        when.setValue(Catalogue.find(event).orElse(Catalogue.get("PreToolUse")));
        TextField only = Ui.field("Only for", "Everything");
        only.setText(matcher);
        ComboBox<HandlerType> how = Ui.choice("How to judge", List.of(), AddHookDialog::title);
        Node guide = guide(when, only, how);
        Node gallery = gallery(templates);

        var start = new SimpleObjectProperty<>(
                fitting.isPresent() && matcher.isEmpty() ? StartingPoint.TEMPLATE : StartingPoint.GUIDE);
        var page = new BorderPane();
        page.setPrefHeight(420);
        Map<StartingPoint, Node> pages =
                Map.of(StartingPoint.TEMPLATE, gallery, StartingPoint.SCRIPT, script, StartingPoint.GUIDE, guide);
        Ui.watch(start, now -> page.setCenter(pages.get(now)));

        Stream.of(when, how).forEach(box -> box.setMaxWidth(Double.MAX_VALUE));
        Runnable draft = () -> {
            String tools = only.isDisabled() ? "" : only.getText();
            switch (start.get()) {
                case TEMPLATE ->
                    model.add(target.getValue(), templates.getSelectionModel().getSelectedItem());
                case SCRIPT -> script.create(file -> context.navigator().openSource(file, 1));
                case GUIDE -> model.add(target.getValue(), when.getValue().name(), tools, how.getValue());
            }
            context.navigator().show(Screen.Id.LAYERS);
        };
        Button add = context.dialogs().action("Add as a draft", draft, Styles.ACCENT);
        add.disableProperty()
                .bind(start.isEqualTo(StartingPoint.SCRIPT).and(script.ready().not()));
        context.dialog("Add a hook", 920)
                .add(Ui.segments(start, one -> one.title), page, TargetFiles.row(target))
                .show(add);
    }

    private static String title(HandlerType type) {
        return switch (type) {
            case COMMAND -> "By fixed rules: run a command or a script";
            case PROMPT -> "By judgement: ask a model one question";
            case AGENT -> "By looking into the code: ask an agent with tools";
            case HTTP -> "By a service: post the event to a URL";
            case MCP_TOOL -> "By an MCP server: call one of its tools";
        };
    }

    private static Node gallery(ListView<Template> templates) {
        Label description = Ui.text("");
        Label where = Ui.muted("");
        TextViewer script = Ui.styled(new TextViewer("Template script"), "framed");
        Ui.watch(templates.getSelectionModel().selectedItemProperty(), template -> {
            description.setText(template.description());
            where.setText(template.event() + (template.matcher().isEmpty() ? "" : ", for " + template.matcher()));
            script.show(template.text(), Language.SHELL);
        });
        templates.setMinWidth(240);
        VBox about = Ui.column(description, where, Ui.grow(script));
        about.setPrefWidth(0);
        return new HBox(2 * Ui.GAP, Ui.styled(templates, "framed"), Ui.grow(about));
    }

    private Node guide(ComboBox<EventSpec> when, TextField only, ComboBox<HandlerType> how) {
        Label effect = Ui.note("");
        Label matches = Ui.note("");
        Ui.watch(when.valueProperty(), spec -> {
            effect.setText("If the hook objects (exit 2): " + spec.blockText());
            only.setDisable(spec.matcherField().isEmpty());
            how.getItems()
                    .setAll(Stream.of(HandlerType.values()).filter(spec::takes).toList());
            how.getSelectionModel().selectFirst();
        });
        BackgroundJobs.LatestJob explaining = context.studio().work().latest();
        Ui.watch(List.of(when.valueProperty(), only.textProperty()), () -> {
            String matcher = only.getText();
            EventSpec spec = when.getValue();
            explaining.start(() -> MatchExplanations.matcher(matcher, spec), matches::setText);
        });
        GridPane form = Ui.form();
        form.setVgap(Ui.GAP);
        Ui.addRow(form, "When?", when);
        Ui.addRow(form, "", effect);
        Ui.addRow(form, "Only for", only);
        Ui.addRow(form, "", matches);
        Ui.addRow(form, "How to judge?", how);
        return form;
    }
}
