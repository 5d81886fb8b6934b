package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.report.Guide;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** The map of all events, with the project's handlers on it, and recordings played over it. */
public final class LifecycleScreen implements Screen {
    private static final int MAX_LISTED = 15;

    private final Context context;
    private final LifecycleViewModel model;
    private final PlaybackViewModel playback;
    private final DiagramView diagram;
    private final EventPane explanation;
    private final Exports exports;
    private final BorderPane root = new BorderPane();

    public LifecycleScreen(Context context) {
        this.context = context;
        this.playback = new PlaybackViewModel(context.studio());
        this.model = new LifecycleViewModel(context.studio(), playback);
        this.diagram = new DiagramView(model, playback);
        this.explanation = new EventPane(model, playback, context);
        this.exports = new Exports(context.studio());
        root.setCenter(new BorderPane(diagram, toolbar(), null, new PlaybackBar(playback, context), null));
        root.setRight(explanation);
        root.getStylesheets().add(Ui.resource(LifecycleScreen.class, "lifecycle.css"));
        playback.findRecordings();
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void run() {
        if (playback.timeline.get() == null) {
            explanation.test();
        } else {
            playback.runHooks();
        }
    }

    @Override
    public void focus() {
        diagram.focus();
    }

    @Override
    public void find() {
        explanation.focusValue();
    }

    @Override
    public boolean next() {
        if (playback.timeline.get() == null) {
            return false;
        }
        playback.nextDecision();
        return true;
    }

    @Override
    public void close() {
        playback.close();
    }

    private Node toolbar() {
        CheckBox onlyUsed = Ui.checkBox("Only events in use", "Only events in use", false);
        onlyUsed.selectedProperty().bindBidirectional(model.onlyUsed);
        MenuButton recordings = Menus.button("Play a recording", this::recordings);
        recordings.setOnShown(event -> playback.findRecordings());
        playback.recordings.subscribe((old, now) -> {
            if (!now.equals(old)) {
                recordings.getItems().setAll(recordings());
            }
        });
        return Layouts.bar(
                recordings,
                Layouts.keepWidth(onlyUsed),
                Layouts.spacer(),
                Ui.iconButton("Zoom out", Feather.ZOOM_OUT, () -> diagram.zoom(-1)),
                Ui.iconButton("Zoom in", Feather.ZOOM_IN, () -> diagram.zoom(1)),
                Ui.iconButton("Fit the diagram", Feather.MAXIMIZE, diagram::fit),
                Ui.button("Team guide…", Feather.BOOK_OPEN, this::offerGuide),
                Menus.button("Export", this::exportItems));
    }

    private List<MenuItem> exportItems() {
        return List.of(
                Menus.item(
                        "Diagram as SVG…", () -> save("lifecycle.svg", file -> exports.svg(file, model.diagram.get()))),
                Menus.item("Diagram as PNG…", () -> save("lifecycle.png", file -> exports.png(file, diagram.image()))));
    }

    private List<MenuItem> recordings() {
        List<MenuItem> items = new ArrayList<>(Menus.items(
                playback.recordings.get().stream().limit(MAX_LISTED),
                item -> item.title(),
                item -> playback.open(item.file())));
        items.add(Menus.item("Open a log…", () -> context.dialogs().chooseFile("Play a recording", playback::open)));
        return items;
    }

    private void offerGuide() {
        String label = "Include my own layers: User, Local, and my agents, skills and plugins";
        CheckBox personal = Ui.checkBox("Include my own layers", label, false);

        context.dialog("Write the team guide", 560)
                .text(
                        "One page with what Claude cannot do here, every hook in plain words, this diagram, the saved cases as examples, and the open problems. Home paths are left out. "
                                + Guide.ADVICE)
                .add(personal)
                .action(
                        "Save as Markdown…",
                        () -> save("hooks.md", file -> exports.guide(file, Guide::markdown, personal.isSelected())))
                .accept(
                        "Save as HTML…",
                        () -> save("hooks.html", file -> exports.guide(file, Guide::html, personal.isSelected())))
                .show();
    }

    private void save(String name, Consumer<Path> write) {
        context.dialogs().chooseTarget("Export", name, write);
    }
}
