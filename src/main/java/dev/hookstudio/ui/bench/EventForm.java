package dev.hookstudio.ui.bench;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The event's fields other than the one in the call bar, and beside them its mode, folder, subagent and skills. */
final class EventForm {
    private static final Set<String> SHOWN_ELSEWHERE = Set.of(
            "hook_event_name",
            "tool_input",
            "cwd",
            "agent_type",
            "agent_id",
            "session_id",
            "transcript_path",
            "tool_use_id",
            Trial.MODE);

    private EventForm() {}

    static Node of(BenchViewModel model, Configuration config) {
        if (!model.input.problem().isEmpty()) {
            return Layouts.empty("The input is not valid", model.input.problem());
        }
        HookEvent event = model.input.trial().event();
        GridPane fields = half();
        // The field that the call bar edits is the one that typing there would change.
        HookEvent retyped = CallLines.withTyped(event, "\0", config.places()).orElse(event);
        event.toolInput().forEachEntry((name, value) -> {
            if (value.equals(retyped.toolInput().get(name))) {
                Forms.addRow(fields, name, input(model, Pointer.of("tool_input", name), value));
            }
        });
        event.input().forEachEntry((name, value) -> {
            if (!SHOWN_ELSEWHERE.contains(name) && value.equals(retyped.input().get(name))) {
                Forms.addRow(fields, name, input(model, Pointer.of(name), value));
            }
        });
        GridPane form = half();
        Forms.addRow(form, "Mode", mode(model));
        Node folder = input(model, Pointer.of("cwd"), TextNode.valueOf(event.cwd()));
        if (folder instanceof TextField field) {
            field.setPromptText("The project");
        }
        Forms.addRow(form, "Folder", folder);
        Forms.addRow(form, "Subagent", subagent(model, event, config));
        List<String> skills = config.files().stream()
                .filter(file ->
                        file.source().layer() == Layer.SKILL && !file.handlers().isEmpty())
                .map(file -> file.source().owner())
                .distinct()
                .toList();
        Node[] pool = skills.stream().map(skill -> skill(model, skill)).toArray(Node[]::new);
        Forms.addRow(form, "Active skills", skills.isEmpty() ? Ui.muted("No skill has hooks.") : new VBox(4, pool));
        return Layouts.scroll(new HBox(form, fields));
    }

    private static GridPane half() {
        GridPane form = Layouts.grow(Ui.styled(Forms.form(), "padded"));
        form.setPrefWidth(0);
        return form;
    }

    private static Node input(BenchViewModel model, Pointer pointer, JsonNode value) {
        String name = "Input " + pointer.last();
        if (value.isBoolean()) {
            CheckBox box = Ui.checkBox(name, "", value.booleanValue());
            box.selectedProperty().subscribe((old, on) -> model.input.set(pointer, BooleanNode.valueOf(on)));
            return box;
        }
        String text = value.isTextual() ? value.asText() : Json.pretty(value);
        if (text.length() > 20_000) {
            return Ui.muted("Too long for the form: see JSON.");
        }
        TextInputControl control = field(model, text);
        control.textProperty().subscribe((old, now) -> {
            try {
                model.input.set(pointer, value.isTextual() ? TextNode.valueOf(now) : Json.parse(now));
                control.pseudoClassStateChanged(Styles.STATE_DANGER, false);
            } catch (SyntaxException unfinished) {
                control.pseudoClassStateChanged(Styles.STATE_DANGER, true);
            }
        });
        return Ui.named(Ui.styled(control, "mono"), name);
    }

    private static TextInputControl field(BenchViewModel model, String text) {
        if (text.contains("\n") || text.contains("\t")) {
            var area = new TextArea(text);
            area.setPrefRowCount(4);
            return area;
        }
        var line = new TextField(text);
        line.setOnAction(enter -> model.run(null, null));
        return line;
    }

    private static Node mode(BenchViewModel model) {
        Set<String> modes = new LinkedHashSet<>(List.of(""));
        Stream.of(PermissionMode.values()).forEach(mode -> modes.add(mode.id()));
        modes.add(model.input.mode());
        Function<String, String> title = id -> id.isEmpty() ? "As the settings say" : id;
        return Choices.choice("Permission mode", List.copyOf(modes), title, model.input.mode(), model.input::setMode);
    }

    private static Node subagent(BenchViewModel model, HookEvent event, Configuration config) {
        EventSpec start = Catalogue.get("SubagentStart");
        Set<String> names = new LinkedHashSet<>(List.of("", event.agentType()));
        names.addAll(config.owners(Layer.AGENT));
        names.addAll(start.values());
        Function<String, String> title = name -> name.isEmpty() ? "None: the main session" : name;
        return Choices.choice("Subagent", List.copyOf(names), title, event.agentType(), name -> {
            JsonNode id = start.sample().path("agent_id");
            model.input.set(Pointer.of("agent_id"), name.isEmpty() ? MissingNode.getInstance() : id);
            model.input.set(
                    Pointer.of("agent_type"), name.isEmpty() ? MissingNode.getInstance() : TextNode.valueOf(name));
        });
    }

    private static Node skill(BenchViewModel model, String skill) {
        CheckBox box =
                Ui.checkBox("Skill " + skill, skill, model.input.skills.get().contains(skill));
        box.setMnemonicParsing(false);
        box.selectedProperty()
                .subscribe((old, on) -> model.input.skills.set(Stream.concat(
                                model.input.skills.get().stream().filter(other -> !other.equals(skill)),
                                on ? Stream.of(skill) : Stream.empty())
                        .toList()));
        return box;
    }
}
