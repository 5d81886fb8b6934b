package dev.hookstudio.ui.replay;

import atlantafx.base.theme.Styles;
import dev.hookstudio.corpus.CorpusUpdate;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.cell.TextFieldListCell;

/** Shows what a corpus would commit before it is written, and drafts the workflow. */
record GateMenu(Context context, GateViewModel model, Runnable onWritten) {
    private static final String CORPUS_NOTE =
            "Everyone who can read the repository will see these lines. An x stands for a value, free text or a path that git does not track.";

    List<MenuItem> items() {
        return List.of(
                Menus.item("Add the history to the corpus…", () -> model.previewCorpus(this::preview)),
                Menus.item("Draft a GitHub workflow…", this::askForSource));
    }

    private void preview(CorpusUpdate result) {
        if (!result.changesFile()) {
            context.studio()
                    .tell(("There is nothing to add to the corpus. " + String.join(" ", result.notes())).strip());
            return;
        }
        ListView<String> lines = Ui.named(Ui.styled(new ListView<String>(), "mono", Styles.DENSE), "Lines to be added");
        lines.getItems().setAll(result.added());
        lines.setCellFactory(list -> new TextFieldListCell<>() {
            @Override
            public void updateItem(String line, boolean empty) {
                super.updateItem(line, empty);
                setText(empty ? null : Words.printable(Words.brief(line, 300)));
                setPrefWidth(0);
            }
        });
        lines.setPrefHeight(260);
        TextViewer whole = TextViewer.framed("The selected line", 110);
        lines.getSelectionModel()
                .selectedItemProperty()
                .subscribe((old, line) -> whole.show(line == null ? "" : line, Language.JSON));
        lines.getSelectionModel().selectFirst();
        context.dialog("Add to " + context.places().show(result.file()), 1040)
                .text(result.headline(), "strong")
                .note((CORPUS_NOTE + "\n" + String.join("\n", result.notes())).strip())
                .add(lines, whole)
                .accept("Write the corpus", () -> model.write(result, onWritten))
                .show();
    }

    private void askForSource() {
        String help =
                "It lints each pull request, runs the cases, and replays the corpus against the base branch. Where on GitHub is your copy of Hook Studio? Give it as owner/name@ref, such as acme/hook-studio@main.";
        Consumer<String> apply = source -> model.draftWorkflow(source, this::showDraft);
        context.dialogs().ask("Draft a GitHub workflow", help, "", "Draft", apply);
    }

    private void showDraft(Path file) {
        TextViewer text = TextViewer.framed("The workflow", 380)
                .show(context.studio().drafts().text(file).orElse(""), Language.YAML);
        context.dialog("Drafted " + context.places().show(file), 820)
                .note("It is saved, or undone, like any other change. Commit it together with a corpus.")
                .add(text)
                .show();
    }
}
