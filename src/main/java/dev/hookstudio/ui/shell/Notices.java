package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.Draft;
import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.text.Diffs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.Dialogs;
import dev.hookstudio.ui.common.Language;
import dev.hookstudio.ui.common.Tone;
import dev.hookstudio.ui.common.Ui;
import dev.hookstudio.ui.common.Viewer;
import java.util.Optional;
import javafx.scene.layout.VBox;

/** Strips for what the user must not miss: a file that changed under a draft, and one that the studio could not read. */
final class Notices extends VBox {
    Notices(Context context) {
        Studio studio = context.studio();
        Ui.watch(studio.snapshot(), now -> {
            getChildren().clear();
            now.troubles().forEach(trouble -> getChildren().add(Tone.UNKNOWN.banner(Ui.text(trouble))));
            now.conflicts()
                    .forEach(draft -> getChildren()
                            .add(Tone.UNKNOWN.banner(
                                    Tone.UNKNOWN.label(studio.places().show(draft.file())
                                            + " has changed on disk, and you have unsaved changes to it."),
                                    Ui.spacer(),
                                    Ui.button("Compare", () -> compare(context, draft)))));
        });
    }

    static void compare(Context context, Draft draft) {
        Studio studio = context.studio();
        Dialogs dialogs = context.dialogs();
        var disk = new FileView(studio.places(), Overlay.NONE);
        Optional<String> seen = disk.read(draft.file());
        Viewer diff = new Viewer("Comparison")
                .show(Diffs.unified(seen.orElse(""), draft.text()), Language.DIFF)
                .whenEmpty("Both hold the same text.");
        diff.setPrefHeight(420);
        dialogs.show(
                studio.places().show(draft.file()) + " has changed on disk",
                860,
                Ui.column(
                        Ui.text(
                                "Lines with - are on disk now, and would be lost by keeping your draft. Lines with + are yours.",
                                "muted"),
                        Ui.styled(diff, "framed")),
                dialogs.action("Take the file on disk", () -> studio.edit(step -> step.discard(draft.file()))),
                dialogs.action(
                        "Keep my draft",
                        () -> studio.edit(step -> step.rebase(draft.file(), seen.orElse(null))),
                        Styles.ACCENT));
    }
}
