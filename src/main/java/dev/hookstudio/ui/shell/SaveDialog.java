package dev.hookstudio.ui.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.OutputFile;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** Shows each file's diff before anything is written. */
record SaveDialog(Context context) {
    private static final String LOCAL = ".claude/settings.local.json";

    private record ReviewedDraft(Draft draft, String diff, boolean writable) {}

    private record SaveReview(List<ReviewedDraft> files, boolean offerGitignore) {}

    /** The action runs once all is saved. */
    void show(Runnable then) {
        Studio studio = context.studio();
        studio.whenFresh(() -> {
            List<Draft> conflicts = studio.snapshot().get().conflicts();
            if (studio.drafts().all().isEmpty()) {
                studio.tell("There is nothing to save.");
                then.run();
            } else if (!conflicts.isEmpty()) {
                ConflictDialog.show(context, conflicts.get(0).file());
            } else {
                Drafts copy = studio.drafts().copy();
                studio.work().start("Comparing", () -> review(copy), review -> {
                    if (!copy.all().equals(studio.drafts().all())) {
                        show(then);
                    } else if (!context.dialogs().isOpen()) {
                        offer(review, then);
                    }
                });
            }
        });
    }

    private SaveReview review(Drafts drafts) {
        Places places = context.places();
        boolean newLocal = drafts.all().stream()
                .anyMatch(draft -> draft.base() == null && draft.file().equals(places.settings(Layer.LOCAL)));
        var view = new FileView(places, drafts.overlay());
        return new SaveReview(
                drafts.all().stream()
                        .map(draft -> new ReviewedDraft(draft, draft.diff(), SafeWriter.canWrite(draft.file())))
                        .toList(),
                newLocal
                        && view.readFailure(gitignore()).isEmpty()
                        && !view.read(gitignore()).orElse("").contains("settings.local.json"));
    }

    private void offer(SaveReview review, Runnable then) {
        Studio studio = context.studio();
        ListView<ReviewedDraft> files = Tables.list(
                "Files to save",
                file -> Ui.label(studio.places().show(file.draft().file())
                        + (file.draft().deleted() ? " (deleted)" : file.draft().base() == null ? " (new)" : "")));
        files.getItems().setAll(review.files());
        files.setMinHeight(28.0 * Math.min(5, review.files().size()) + 4);
        files.setPrefHeight(files.getMinHeight());
        TextViewer diff = TextViewer.framed("Changes", 320).whenEmpty("No text changes.");
        VBox notes = Layouts.column();
        files.getSelectionModel().selectFirst();
        Listeners.watch(files.getSelectionModel().selectedItemProperty(), file -> {
            if (file != null) {
                diff.show(file.diff(), Language.DIFF);
                notes.getChildren().setAll(notes(file));
            }
        });
        CheckBox ignore = Ui.checkBox(
                "Ignore in git", "Add " + LOCAL + " to .gitignore, since it is yours alone", review.offerGitignore());
        Layouts.show(ignore, review.offerGitignore());
        List<Draft> drafts = review.files().stream().map(ReviewedDraft::draft).toList();
        Button save = context.dialogs().action("Save", () -> save(drafts, ignore.isSelected(), then), Styles.ACCENT);
        context.dialog("Save " + Words.count(drafts.size(), "file"), 900)
                .add(Ui.styled(files, "framed"), diff, notes, ignore)
                .show(Ui.named(save, "Confirm save"));
    }

    /** Only what the user has seen is saved. */
    private void save(List<Draft> reviewed, boolean ignoreLocal, Runnable then) {
        Studio studio = context.studio();
        if (!ignoreLocal) {
            studio.save(reviewed, then);
            return;
        }
        Consumer<Drafts.UndoStep> ignore = step -> {
            String old = step.text(gitignore()).orElse("");
            String separator = old.isEmpty() || old.endsWith("\n") ? "" : Lines.ending(old);
            step.write(gitignore(), old + separator + LOCAL + Lines.ending(old));
        };
        studio.editInBackground(ignore, () -> {
            Predicate<Draft> isGitignore = draft -> draft.file().equals(gitignore());
            List<Draft> chosen = new ArrayList<>(reviewed);
            chosen.removeIf(isGitignore);
            studio.drafts().all().stream().filter(isGitignore).forEach(chosen::add);
            studio.save(chosen, then);
        });
    }

    private List<Node> notes(ReviewedDraft file) {
        Studio studio = context.studio();
        Draft draft = file.draft();
        Button export = Ui.button("Export a copy…", () -> export(draft));
        Layouts.show(export, !draft.deleted());
        Label tied = Ui.hiddenIfEmpty(Ui.note(ConflictDialog.alsoDropped(studio, draft.file())));
        Button discard = context.dialogs().action("Discard", () -> studio.edit(step -> step.discard(draft.file())));
        return List.of(Layouts.row(Ui.note(note(file)), Layouts.spacer(), export, discard), tied);
    }

    private String note(ReviewedDraft file) {
        Draft draft = file.draft();
        if (!file.writable()) {
            return "You may not write this file. Export a copy to deploy, then discard the draft.";
        }
        boolean cached = context.studio().config().files().stream()
                .map(hooks -> hooks.source().plugin())
                .anyMatch(plugin ->
                        plugin != null && plugin.installed() && draft.file().startsWith(plugin.root()));
        if (cached) {
            return "This file belongs to an installed plugin: its next update will replace your change.";
        }
        if (draft.deleted()) {
            return "The file will be deleted.";
        }
        if (draft.base() == null) {
            return "The file will be created.";
        }
        return file.diff().isEmpty() && draft.executable()
                ? "The file is made executable."
                : "The old version is kept; see Restore a backup in the project menu.";
    }

    private void export(Draft draft) {
        Studio studio = context.studio();
        String name = draft.file().getFileName().toString();
        context.dialogs().chooseTarget("Export a copy", name, target -> {
            studio.work().start("Exporting", () -> export(studio.places(), draft, target), studio::tell);
        });
    }

    /** Returns what to tell the user. */
    static String export(Places places, Draft draft, Path target) {
        OutputFile.write(places, target, draft.text().getBytes(UTF_8));
        boolean modeLost = draft.executable()
                && !OutputFile.isStream(target)
                && !target.toFile().setExecutable(true, false);
        return "Exported to " + target + (modeLost ? ", but it could not be made executable." : ".");
    }

    private Path gitignore() {
        return context.places().project().resolve(".gitignore");
    }
}
