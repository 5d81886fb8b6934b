package dev.hookstudio.ui.shell;

import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Banners for files that cannot be read, and for changes on disk that are not merged yet. */
final class Notices extends VBox {
    private static final int MAX_SHOWN = 3;

    private record NoticeState(List<String> troubles, List<Path> conflicts, List<Path> held) {}

    private final Context context;

    Notices(Context context) {
        this.context = context;
        // The property ignores equal values, so most snapshots do not rebuild the banners.
        var state = new SimpleObjectProperty<NoticeState>();
        Listeners.watch(context.studio().snapshot(), now -> {
            List<Path> conflicts = now.conflicts().stream().map(Draft::file).toList();
            state.set(new NoticeState(now.readErrors(), conflicts, now.held()));
        });
        Listeners.watch(state, now -> Focus.keep(this, () -> getChildren().setAll(strips(now))));
    }

    private List<Node> strips(NoticeState now) {
        Studio studio = context.studio();
        List<Node> strips = new ArrayList<>();
        now.troubles().stream().limit(MAX_SHOWN).forEach(error -> strips.add(strip(error)));
        if (now.troubles().size() > MAX_SHOWN) {
            strips.add(strip(
                    (now.troubles().size() - MAX_SHOWN) + " more cannot be read.",
                    Ui.button("Show all", () -> showAll(now.troubles()))));
        }
        for (Path file : now.conflicts()) {
            String text = studio.places().show(file) + " has changed on disk, and you have unsaved changes to it.";
            strips.add(strip(text, Ui.button("Compare", () -> ConflictDialog.show(context, file))));
        }
        for (Path file : now.held()) {
            String text =
                    studio.places().show(file) + " has changed on disk. The change comes in when you leave the field.";
            strips.add(strip(text, Ui.button("Take it now", () -> studio.whenFresh(() -> {}))));
        }
        return strips;
    }

    private void showAll(List<String> troubles) {
        TextViewer all = TextViewer.framed("Unreadable files", 320).show(String.join("\n", troubles), Language.PLAIN);
        context.dialogs().show("What cannot be read", 860, all);
    }

    private static Node strip(String text, Button... buttons) {
        HBox strip = Tone.UNKNOWN.banner(Tone.UNKNOWN.text(Words.printable(text)), Layouts.spacer());
        strip.getChildren().addAll(buttons);
        return strip;
    }
}
