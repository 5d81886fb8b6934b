package dev.hookstudio.ui.bench;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.RunButton;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.layout.HBox;

/** The one place to type a call: its kind, its text, and Run. */
final class CallBar extends HBox {
    private static final int MAX_CHARS = 20_000;

    private final BenchViewModel model;
    private final MenuButton kind = Ui.named(Menus.button("", this::kinds), "Kind of call");
    private final TextField field;
    private boolean syncing;

    /** Several pasted lines go to the action, because a text field would join them into one command. */
    CallBar(BenchViewModel model, Consumer<String> pastedLines, Node... tools) {
        super(Layouts.GAP);
        this.model = model;
        this.field = new TextField() {
            @Override
            public void paste() {
                String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
                if (text.strip().contains("\n")) {
                    pastedLines.accept(text);
                } else {
                    super.paste();
                }
            }
        };
        field.setOnAction(event -> model.run(null, null));
        field.textProperty()
                .subscribe((old, now) ->
                        sync(() -> model.input.type(now.replace('↵', '\n').replace('⇥', '\t'))));
        Listeners.watch(model.input.eventText, text -> sync(this::showEvent));
        var run = new RunButton("Run", "", model.running, () -> model.run(null, null), model::cancel);
        // A fixed width, so that the field does not shift when the kind changes.
        kind.setPrefWidth(170);
        getChildren().addAll(kind, Layouts.grow(Ui.named(Ui.styled(field, "mono"), "Call")), run);
        getChildren().addAll(tools);
        setAlignment(Pos.CENTER_LEFT);
        Ui.styled(this, "tool-row");
    }

    void focus() {
        field.requestFocus();
    }

    /** The field and the event follow each other, and neither may answer the other's change. */
    private void sync(Runnable change) {
        if (!syncing) {
            syncing = true;
            change.run();
            syncing = false;
        }
    }

    private void showEvent() {
        Optional<String> text = model.input.typed().filter(typed -> typed.length() <= MAX_CHARS);
        field.setEditable(text.isPresent());
        field.setPromptText(
                text.isPresent()
                        ? "A command, another tool as in Read(.env), or an event as JSON"
                        : "Its input is under Options");
        // A text field drops line breaks and tabs.
        String line = text.orElse("").replace('\n', '↵').replace('\t', '⇥');
        if (!line.equals(field.getText())) {
            field.setText(line);
            if (field.isFocused()) {
                field.selectAll();
            }
        }
        model.input.event().ifPresent(event -> {
            kind.setText(event.name().equals("PreToolUse") ? event.tool() : event.title());
            kind.setTooltip(Ui.tooltip(event.title()));
        });
    }

    /** Tool calls come first, and the other events follow in the catalogue's groups. */
    private List<MenuItem> kinds() {
        List<MenuItem> items = new ArrayList<>(tools(Catalogue.get("PreToolUse")));
        items.add(new SeparatorMenuItem());
        items.addAll(Menus.grouped(
                Catalogue.events().stream().filter(spec -> !spec.name().equals("PreToolUse")),
                EventSpec::group,
                spec -> spec.isAboutTool()
                        ? Menus.submenu(spec.name(), tools(spec))
                        : Menus.item(spec.name(), () -> choose(spec, ""))));
        return items;
    }

    private List<MenuItem> tools(EventSpec spec) {
        return Menus.items(Catalogue.sampleTools().stream(), tool -> tool, tool -> choose(spec, tool));
    }

    private void choose(EventSpec spec, String tool) {
        model.sample(spec, tool);
        focus();
    }
}
