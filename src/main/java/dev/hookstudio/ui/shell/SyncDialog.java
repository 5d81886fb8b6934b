package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.FileView;
import dev.hookstudio.sync.SyncChange;
import dev.hookstudio.sync.SyncPlan;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** Takes over another project's hooks as drafts, in one step of undo, and says what arrived. */
record SyncDialog(Context context) {
    void choose() {
        context.dialogs().chooseFolder("The project to take hooks from", this::sync);
    }

    void sync(Path from) {
        Studio studio = context.studio();
        studio.whenFresh(() -> {
            var view = new FileView(studio.places(), studio.drafts().overlay());
            studio.work().start("Comparing the projects", () -> SyncPlan.of(view, from), plan -> {
                if (!view.overlay().equals(studio.drafts().overlay())) {
                    sync(from);
                } else if (plan.conflicts().isEmpty()) {
                    studio.editInBackground(plan::draft, () -> showDrafted(plan));
                } else {
                    VBox body = Layouts.column(list("Conflicts", plan.conflicts()), Ui.text(SyncPlan.WAY_OUT));
                    context.dialogs().show("Nothing was taken from " + plan.source(), 760, body);
                }
            });
        });
    }

    private void showDrafted(SyncPlan plan) {
        List<String> lines = plan.changes().stream().map(SyncChange::line).toList();
        Button review = context.dialogs()
                .action("Review and save", () -> new SaveDialog(context).show(() -> {}), Styles.ACCENT);
        Node state = Ui.text("They are drafts, and nothing is saved yet. One Undo takes them all back.");
        VBox body = lines.isEmpty()
                ? Layouts.column(Ui.text("This project has all that " + plan.source() + " shares."))
                : Layouts.column(
                        Layouts.row(state, Layouts.spacer(), Layouts.keepWidth(review)), list("Changes", lines));
        plan.notes().forEach(note -> body.getChildren().add(Ui.note(Words.printable(note))));
        String title = lines.isEmpty() ? "In step with " : Words.count(lines.size(), "change") + " from ";
        context.dialogs().show(title + plan.source(), 760, body);
    }

    private static ListView<String> list(String name, List<String> lines) {
        ListView<String> list = Tables.list(name, line -> Ui.withTooltip(Ui.label(Words.printable(line)), line));
        list.getItems().setAll(lines);
        list.setPrefHeight(Math.min(360, 16 + 32 * lines.size()));
        return list;
    }
}
