package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.FileView;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Diffs;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Dialogs;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.Label;

/** Lets the user choose between a draft and a change on disk that overlaps with it. */
final class ConflictDialog {
    private static final int MAX_NAMED = 3;

    /** If the file cannot be read, {@code diff} holds the error message. */
    private record DiskComparison(Optional<String> onDisk, String diff, boolean readable) {}

    private ConflictDialog() {}

    static void show(Context context, Path file) {
        Studio studio = context.studio();
        String draft = studio.drafts().text(file).orElse("");
        studio.work().start("Comparing", () -> compare(studio.places(), file, draft), comparison -> {
            if (!context.dialogs().isOpen()) {
                offer(context, file, comparison);
            }
        });
    }

    /** Names the other files whose drafts are dropped with this one; empty if there are none. */
    static String alsoDropped(Studio studio, Path file) {
        List<String> others = studio.drafts().tiedTo(file).stream()
                .filter(tied -> !tied.equals(file))
                .map(studio.places()::show)
                .toList();
        String files = others.size() > MAX_NAMED ? Words.count(others.size(), "other file") : String.join(", ", others);
        return others.isEmpty()
                ? ""
                : "Dropping this draft also drops your changes to " + files
                        + ", because one step changed them together.";
    }

    private static DiskComparison compare(Places places, Path file, String draft) {
        try {
            Optional<String> onDisk = new FileView(places, Overlay.NONE).readStrictly(file);
            return new DiskComparison(onDisk, Diffs.unified(onDisk.orElse(""), draft), true);
        } catch (InputException e) {
            return new DiskComparison(Optional.empty(), String.valueOf(e.getMessage()), false);
        }
    }

    private static void offer(Context context, Path file, DiskComparison comparison) {
        Studio studio = context.studio();
        Dialogs dialogs = context.dialogs();
        TextViewer diff = TextViewer.framed("Comparison", 380)
                .show(comparison.diff(), Language.DIFF)
                .whenEmpty("Both hold the same text.");
        Label tied = Ui.hiddenIfEmpty(Ui.text(alsoDropped(studio, file), "strong"));
        Runnable rebase =
                () -> studio.edit(step -> step.rebase(file, comparison.onDisk().orElse(null)));
        Button keep = dialogs.action("Keep my draft", rebase, Styles.ACCENT);
        keep.setDisable(!comparison.readable());
        String advice = comparison.readable()
                ? "Lines with - are on disk now, and would be lost by keeping your draft. Lines with + are yours."
                : "Your draft is kept, and can be saved once the file can be read again.";
        context.dialog(studio.places().show(file) + " has changed on disk", 860)
                .note(advice)
                .add(diff, tied)
                .action("Take the file on disk", () -> studio.edit(step -> step.discard(file)))
                .show(keep);
    }
}
