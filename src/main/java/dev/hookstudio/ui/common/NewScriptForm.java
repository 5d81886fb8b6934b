package dev.hookstudio.ui.common;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.templates.Starter;
import dev.hookstudio.templates.StarterLanguage;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Asks what a new script is for, and shows the text that it would begin with. */
public final class NewScriptForm extends VBox {
    private final Studio studio;
    private final ComboBox<Source> target;
    private final TextField name = Ui.field("Script name", "no-force-push");
    private final ObjectProperty<StarterLanguage> language = new SimpleObjectProperty<>(StarterLanguage.BASH);
    private final ComboBox<EventSpec> when =
            Ui.choice("Script event", Catalogue.events(), spec -> spec.name() + ": " + spec.when());
    private final TextField only = Ui.field("Script matcher", "Everything");
    private final Label where = Ui.muted("");
    private final BooleanProperty ready = new SimpleBooleanProperty();
    private final BackgroundJobs.LatestJob nameCheck;

    /** The event and the matcher may be empty. */
    public NewScriptForm(Studio studio, ComboBox<Source> target, String event, String matcher) {
        super(Ui.GAP);
        this.studio = studio;
        this.target = target;
        this.nameCheck = studio.work().latest();
        when.setValue(Catalogue.find(event).orElse(Catalogue.get("PreToolUse")));
        when.setMaxWidth(Double.MAX_VALUE);
        only.setText(event.isEmpty() ? "Bash|PowerShell" : matcher);
        when.valueProperty().subscribe((old, now) -> {
            if (!old.matcherField().equals(now.matcherField())) {
                only.clear();
            }
        });

        GridPane form = Ui.form();
        Node languages = Ui.segments(language, StarterLanguage::title);
        Ui.addRow(form, "Name", Ui.row(Ui.grow(name), languages));
        Ui.addRow(form, "When?", when);
        Ui.addRow(form, "Only for", only);
        TextViewer preview = Ui.styled(new TextViewer("New script's text"), "framed");
        getChildren().addAll(form, where, Ui.grow(preview));

        Ui.watch(List.of(language, when.valueProperty(), only.textProperty()), () -> {
            only.setDisable(when.getValue().matcherField().isEmpty());
            String script = starter().script();
            preview.show(script, Language.of(Path.of("script"), script));
        });
        Ui.watch(List.of(language, name.textProperty(), target.valueProperty()), this::checkName);
    }

    /** Shows the form in a dialog of its own. The action gets the script once it is a draft. */
    public static void showDialog(Context context, Consumer<Path> opened) {
        Studio studio = context.studio();
        ComboBox<Source> target = TargetFiles.choice(
                studio, Source.settings(Layer.PROJECT, studio.places().settings(Layer.PROJECT)));
        var form = new NewScriptForm(studio, target, "", "");
        form.setPrefHeight(460);

        Button create = context.dialogs().action("Create as a draft", () -> form.create(opened), Styles.ACCENT);
        create.disableProperty().bind(form.ready().not());
        create.setDefaultButton(true);
        context.dialog("New script", 820).add(form, TargetFiles.row(target)).show(create);
    }

    /** Whether the name can be used. */
    public ReadOnlyBooleanProperty ready() {
        return ready;
    }

    /** Drafts the script and its handler as one undo step, selects the handler, and passes the script to the action. */
    public void create(Consumer<Path> opened) {
        Starter starter = starter();
        Source source = target.getValue();
        String fileName = starter.fileName(name.getText()).orElseThrow();
        studio.editInBackground(step -> starter.addTo(step, fileName, source, studio.places()), () -> {
            studio.select(
                    source, handler -> handler.event().equals(starter.spec().name()));
            opened.accept(Starter.file(fileName, source, studio.places()));
        });
    }

    private Starter starter() {
        return new Starter(language.get(), when.getValue(), only.getText().strip());
    }

    private void checkName() {
        Optional<String> fileName = starter().fileName(name.getText());
        nameCheck.cancel();
        ready.set(fileName.isPresent() && target.getValue() != null);
        if (!ready.get()) {
            where.setText(
                    fileName.isPresent()
                            ? "No settings file can be read. Mend one first."
                            : "Give it a name of letters, digits, dots and dashes.");
            return;
        }
        Path file = Starter.file(fileName.orElseThrow(), target.getValue(), studio.places());
        FileView view = studio.config().view();
        nameCheck.start(() -> view.isFile(file) || view.isFolder(file), taken -> {
            ready.set(!taken);
            where.setText(studio.places().show(file)
                    + (taken ? " exists already. Choose another name." : " will begin like this:"));
        });
    }
}
