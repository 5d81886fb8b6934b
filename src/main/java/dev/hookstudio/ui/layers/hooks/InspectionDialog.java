package dev.hookstudio.ui.layers.hooks;

import dev.hookstudio.bench.inspect.Inspection;
import dev.hookstudio.bench.inspect.InspectionResult;
import dev.hookstudio.bench.inspect.ObservedActivity;
import dev.hookstudio.bench.inspect.PluginPart;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Inspects a card, a file or a plugin, and shows what was seen. */
public record InspectionDialog(Context context, InspectionViewModel model) {
    public static final String TITLE = "Inspect";

    private static final int MAX_NAMES = 12;
    private static final int MAX_UNGROUPED = 15;

    MenuItem item(Handler handler) {
        return item(TITLE, handler.title(), List.of(handler));
    }

    /** An item to choose a folder, then one for each plugin and file; by layer, if they would not fit on the screen. */
    public List<MenuItem> menu() {
        MenuItem folder = Menus.item(
                "A plugin's folder…",
                () -> context.dialogs()
                        .chooseFolder(
                                "Choose a plugin's folder",
                                chosen -> model.inspectFolder(
                                        chosen,
                                        inspection -> show(context.places().show(chosen), inspection))));
        return Stream.concat(Stream.of(folder), subjects().stream()).toList();
    }

    private List<MenuItem> subjects() {
        List<InspectionViewModel.Subject> subjects = model.subjects();

        if (subjects.size() <= MAX_UNGROUPED) {
            return subjects.stream().map(this::item).toList();
        }
        Stream<InspectionViewModel.Subject> sorted =
                subjects.stream().sorted(Comparator.comparing(one -> one.column()));
        return Menus.grouped(sorted, subject -> subject.column().title(), this::item);
    }

    private MenuItem item(InspectionViewModel.Subject subject) {
        String count = Words.count(subject.handlers().size(), "handler");
        return item(subject.title() + " (" + count + ")", subject.title(), subject.handlers());
    }

    private MenuItem item(String text, String title, List<Handler> handlers) {
        return Menus.item(text, () -> {
            context.dialogs().tell("Trying " + title + " in the sandbox. The result opens when its handlers have run.");
            model.inspect(handlers, inspection -> show(title, inspection));
        });
    }

    private void show(String title, Inspection inspection) {

        VBox handlers = Ui.styled(new VBox(2 * Layouts.GAP), "padded");
        if (!inspection.parts().isEmpty()) {
            handlers.getChildren().add(describe(inspection.parts()));
        }
        inspection.handlers().forEach(inspected -> handlers.getChildren().add(describe(inspected)));
        ScrollPane list = Ui.named(Ui.styled(Layouts.scroll(handlers), "framed"), "What was seen");
        list.setPrefHeight(420);
        context.dialog("What " + Words.brief(title, 70) + " does", 860)
                .add((inspection.isNotable() ? Tone.UNKNOWN : Tone.NONE)
                        .banner(Ui.text(inspection.headline(), "strong")))
                .note(Inspection.CAVEAT)
                .add(list)
                .show();
    }

    private static Node describe(List<PluginPart> parts) {
        var box = new VBox(4, Ui.text(Inspection.PARTS_TITLE, "strong"));
        parts.forEach(part -> box.getChildren().add(Ui.text(Words.printable(part.text()))));
        return box;
    }

    private Node describe(InspectionResult inspected) {
        Handler handler = inspected.handler();
        Places places = context.places();
        String title = handler.firesOn() + ": " + handler.title();
        // Layers cannot show a plugin that the project does not load.
        Node source = context.studio().config().file(handler.source().file()).isEmpty()
                ? Ui.text(Words.printable(title))
                : Ui.inlineLink(title, () -> {
                    context.dialogs().close();
                    context.navigator().openSource(handler);
                });
        GridPane seen = Forms.form();
        for (ObservedActivity.Aspect aspect : inspected.activity().seen().keySet()) {
            Label names = Ui.text(
                    Words.printable(String.join("\n", inspected.activity().shown(aspect, places, MAX_NAMES))), "mono");

            seen.addRow(
                    seen.getRowCount(),
                    aspect.isNotable() ? Tone.UNKNOWN.label(aspect.title()) : Ui.muted(aspect.title()),
                    names);
        }
        seen.getColumnConstraints().get(0).setMinWidth(190);
        Forms.alignTop(seen);
        var box = new VBox(4, Ui.styled(source, "strong"), seen);
        Stream.concat(inspected.unseen().describe().stream(), inspected.notes().stream())
                .forEach(note -> box.getChildren().add(Ui.text(Words.printable(note))));
        if (!inspected.samples().isEmpty()) {
            box.getChildren().add(Ui.note(Words.printable(inspected.triedOn(places))));
        }
        return box;
    }
}
