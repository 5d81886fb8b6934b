package dev.hookstudio.ui.layers.add;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Source;
import dev.hookstudio.templates.Starter;
import dev.hookstudio.templates.StarterLanguage;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.TargetFiles;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;

/** Write my own: a script that works as it is, with one case, or a handler of another type with its fields filled in. */
final class OwnHookPage implements AddHookPage {
    private static final String COMMAND_TOOLS = "Bash|PowerShell";

    private final Context context;
    private final Studio studio;
    private final ComboBox<Source> target;
    private final ComboBox<EventSpec> when =
            Choices.choice("When", Catalogue.events(), spec -> spec.name() + ": " + spec.when());
    private final TextField only = Ui.field("Only for", "Everything");
    private final ComboBox<HandlerType> how = Choices.choice("How", List.of(HandlerType.COMMAND), OwnHookPage::title);
    private final TextField name = Ui.field("Script name", "no-force-push");
    private final TextField trigger = Ui.field("Looks for", "");
    private final ObjectProperty<StarterLanguage> language = new SimpleObjectProperty<>(StarterLanguage.BASH);
    private final Map<String, TextField> required = new LinkedHashMap<>();
    private final Label where = Ui.muted("");
    private final BooleanProperty ready = new SimpleBooleanProperty();
    private final BackgroundJobs.LatestJob nameCheck;
    private final Node view;

    /** The event and the matcher may be empty. */
    OwnHookPage(Context context, String event, String matcher, Source preferred) {
        this.context = context;
        this.studio = context.studio();
        this.target = TargetFiles.choice(studio, preferred);
        this.nameCheck = studio.work().latest();
        when.setValue(Catalogue.find(event).orElse(Catalogue.get("PreToolUse")));
        only.setText(matcher.isEmpty() && when.getValue().isAboutTool() ? COMMAND_TOOLS : matcher);
        name.setText("my-hook");
        when.valueProperty().subscribe((old, now) -> {
            if (!old.matcherField().equals(now.matcherField())) {
                only.setText(now.isAboutTool() ? COMMAND_TOOLS : "");
            }
        });
        Node pick = Layouts.keepWidth(Menus.button("Pick", this::choices));
        Listeners.watch(when.valueProperty(), spec -> {
            only.setDisable(spec.matcherField().isEmpty());
            pick.setDisable(known().isEmpty());
            how.setValue(HandlerType.COMMAND);
            how.getItems().removeIf(type -> type != HandlerType.COMMAND);
            how.getItems()
                    .addAll(Stream.of(HandlerType.values())
                            .filter(type -> type != HandlerType.COMMAND && spec.takes(type))
                            .toList());
        });
        Stream.of(when, how).forEach(box -> box.setMaxWidth(Double.MAX_VALUE));
        GridPane form = form();
        Forms.addRow(form, "When", when);
        Forms.addRow(form, "Only for", Layouts.row(Layouts.grow(only), pick));
        Forms.addRow(form, "For whom", target);
        Forms.addRow(form, "How", how);

        var rest = new BorderPane();
        Node script = scriptForm();
        Listeners.watch(how.valueProperty(), type -> {
            rest.setCenter(type == HandlerType.COMMAND ? script : fieldsForm(type));
            check();
        });
        Listeners.onChange(List.of(language, name.textProperty(), target.valueProperty()), this::check);
        view = Layouts.column(form, Layouts.grow(rest));
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public ObservableValue<Boolean> ready() {
        return ready;
    }

    @Override
    public void add() {
        Source source = target.getValue();
        Starter starter = starter();
        String event = starter.spec().name();
        Runnable select = () ->
                studio.selection().select(source, handler -> handler.event().equals(event));
        if (how.getValue() == HandlerType.COMMAND) {
            String fileName = starter.fileName(name.getText()).orElseThrow();
            studio.editInBackground(step -> starter.addTo(step, fileName, source, studio.places()), () -> {
                select.run();
                context.navigator().openSource(Starter.file(fileName, source, studio.places()), starter.triggerLine());
            });
        } else {
            ObjectNode handler = Json.object().put("type", Words.id(how.getValue()));
            required.forEach(
                    (field, input) -> handler.put(field, input.getText().strip()));
            studio.editInBackground(
                    step -> step.edit(
                            source.file(), document -> HookEdits.addOnce(document, event, starter.matcher(), handler)),
                    select);
        }
    }

    private Node scriptForm() {
        GridPane form = form();
        Forms.addRow(form, "Name", Layouts.row(Layouts.grow(name), Choices.segments(language, StarterLanguage::title)));
        Forms.addRow(form, "Looks for", trigger);
        TextViewer preview = Ui.styled(new TextViewer("New script's text"), "framed");
        Listeners.watch(List.of(language, when.valueProperty(), only.textProperty(), trigger.textProperty()), () -> {
            String script = starter().script();
            trigger.setPromptText(
                    "Text in " + String.join(".", starter().field()) + ". You can change it in the script.");
            preview.show(script, Language.of(Path.of("script"), script));
        });
        return Layouts.column(form, where, Layouts.grow(preview));
    }

    private Node fieldsForm(HandlerType type) {
        GridPane form = form();
        required.clear();
        type.fields().stream().filter(Field::required).forEach(field -> {
            TextField input = Ui.field("New " + field.name(), field.help());
            input.textProperty().subscribe(this::check);
            required.put(field.name(), input);
            Forms.addRow(form, Words.capital(field.name()), input);
        });
        return form;
    }

    /** The forms above each other share the width of their labels. */
    private static GridPane form() {
        GridPane form = Forms.form();
        form.setVgap(Layouts.GAP);
        form.getColumnConstraints().get(0).setPrefWidth(72);
        return form;
    }

    private List<String> known() {
        EventSpec spec = when.getValue();
        return Stream.concat(
                        spec.isAboutTool() ? Catalogue.sampleTools().stream() : Stream.empty(), spec.values().stream())
                .distinct()
                .toList();
    }

    /** One item for each tool, or other value, that the matcher can name. */
    private List<MenuItem> choices() {
        List<String> chosen = new ArrayList<>(List.of(only.getText().strip().split("\\s*[|,]\\s*")));
        chosen.removeAll(List.of("", "*"));
        return known().stream()
                .<MenuItem>map(value -> {
                    var item = new CheckMenuItem(value);
                    item.setMnemonicParsing(false);
                    item.setSelected(chosen.contains(value));
                    item.setOnAction(event -> {
                        if (!chosen.remove(value)) {
                            chosen.add(value);
                        }
                        only.setText(String.join("|", chosen));
                    });
                    return item;
                })
                .toList();
    }

    private Starter starter() {
        String text = trigger.getText().isBlank() ? Starter.TRIGGER : trigger.getText();
        return new Starter(language.get(), when.getValue(), only.getText().strip(), text);
    }

    private void check() {
        nameCheck.cancel();
        if (how.getValue() != HandlerType.COMMAND) {
            ready.set(target.getValue() != null
                    && required.values().stream()
                            .noneMatch(input -> input.getText().isBlank()));
            return;
        }
        Optional<String> fileName = starter().fileName(name.getText());
        ready.set(fileName.isPresent() && target.getValue() != null);
        if (!ready.get()) {
            where.setText(
                    fileName.isPresent()
                            ? "No settings file can be read. Mend one first."
                            : "Give it a name of letters, digits, dots and dashes.");
            return;
        }
        Path file = Starter.file(fileName.orElseThrow(), target.getValue(), studio.places());
        FileView files = studio.config().view();
        nameCheck.start(() -> files.isFile(file) || files.isFolder(file), taken -> {
            ready.set(!taken);
            where.setText(studio.places().show(file)
                    + (taken ? " exists already. Choose another name." : " will begin like this:"));
        });
    }

    private static String title(HandlerType type) {
        return switch (type) {
            case COMMAND -> "By fixed rules: run a new script";
            case PROMPT -> "By judgement: ask a model one question";
            case AGENT -> "By looking into the code: ask an agent with tools";
            case HTTP -> "By a service: post the event to a URL";
            case MCP_TOOL -> "By an MCP server: call one of its tools";
        };
    }
}
