package dev.hookstudio.ui.bench;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.replay.insights.PastCall;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;

/** Takes cases from the calls of the project's recordings. */
final class HistoryDialog {
    private enum HistoryExpectation {
        AS_RECORDED,
        DENIED,
        RUNS_OR_ASKS
    }

    private final Context context;
    private final CaseEdits edits;
    private final Consumer<Path> added;
    private final TextField filter = Ui.field("Calls that contain", "Calls that contain, say, git push");
    private final TableView<PastCall> table = Tables.table("Past calls");

    HistoryDialog(Context context, CaseEdits edits, Consumer<Path> added) {
        this.context = context;
        this.edits = edits;
        this.added = added;
    }

    void show() {
        Studio studio = context.studio();
        Configuration config = studio.config();
        BackgroundJobs.Task<List<PastCall>> read =
                () -> PastCall.in(studio.recordings().library().all(), config);
        studio.work().start("Reading the history", read, this::open);
    }

    private void open(List<PastCall> all) {
        Tables.text(table, "Call", 440, call -> Words.printable(Words.brief(text(call), 200)));
        Tables.text(table, "Times", 60, call -> String.valueOf(call.times()));
        Tables.text(table, "Recorded", 220, call -> Words.printable(call.denial()));
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setPlaceholder(Ui.note("No recorded call contains that."));
        table.setPrefHeight(340);
        var expected = new SimpleObjectProperty<>(HistoryExpectation.AS_RECORDED);
        Button add =
                Ui.named(context.dialogs().action("", () -> addChosen(expected.get()), Styles.ACCENT), "Add cases");
        Runnable count = () -> {
            add.setText("Add " + Words.count(chosen().size(), "case"));
            add.setDisable(chosen().isEmpty());
        };
        table.getSelectionModel().getSelectedItems().addListener((ListChangeListener<PastCall>) change -> count.run());
        Listeners.watch(filter.textProperty(), part -> {
            Predicate<PastCall> matches = call -> text(call).contains(part.strip());
            table.getItems().setAll(all.stream().filter(matches).toList());
            count.run();
        });
        Node choice = Choices.segments(expected, one -> Ui.title(one).replace('_', ' '));
        context.dialog("Calls from history", 780)
                .add(filter, table)
                .note("Each distinct call once, with secrets masked. Select some, or take all that are listed, up to "
                        + CallLines.MAX_LINES
                        + ". As recorded, a call must run or ask unless its recording shows a denial.")
                .add(Layouts.row(Ui.muted("Expected"), choice))
                .show(add);
    }

    private void addChosen(HistoryExpectation expected) {
        Predicate<PastCall> denied = call ->
                expected == HistoryExpectation.AS_RECORDED ? call.denied() : expected == HistoryExpectation.DENIED;
        edits.addNew(chosen().stream().map(call -> edits.row(Trial.of(call.event()), denied.test(call))), added);
    }

    private List<PastCall> chosen() {
        List<PastCall> selected = table.getSelectionModel().getSelectedItems();
        return (selected.isEmpty() ? table.getItems() : selected)
                .stream().limit(CallLines.MAX_LINES).toList();
    }

    private String text(PastCall call) {
        return CallLines.show(call.event(), context.places());
    }
}
