package dev.hookstudio.ui.bench;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.probe.Probe;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.trace.TracePane;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.RunButton;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextArea;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The cases: whether each goes as expected, and if not, why. */
final class CaseList extends BorderPane {
    private final Context context;
    private final CasesViewModel cases;
    private final CaseEdits edits;
    private final CaseActions actions;
    private final ListView<CaseRow> list = Ui.styled(Tables.list("Cases", this::cell), "tall");
    private final Label summary = Ui.label("", "strong");
    private final Label note = Ui.hiddenIfEmpty(Ui.text("", "muted", "padded"));
    private boolean updating;

    CaseList(Context context, CasesViewModel cases, CaseEdits edits, BenchViewModel bench) {
        this.context = context;
        this.cases = cases;
        this.edits = edits;
        this.actions = new CaseActions(context, edits, this::select);
        list.setPlaceholder(
                Layouts.empty(
                        "No cases yet",
                        "Run a call and keep it as a case. Cases run again as you edit a script, and in CI with hook-studio test."));
        list.getSelectionModel().selectedItemProperty().subscribe((old, row) -> {
            if (row != null && !updating) {
                bench.open(row.source(), row.freshTrace());
            }
        });
        offerActions();

        var runAll = new RunButton("Run all", "all", cases.running, cases::runAll, cases::stop);
        runAll.getStyleClass().add(Styles.BUTTON_OUTLINED);
        setTop(Layouts.bar(
                summary, Layouts.spacer(), runAll, Ui.named(Menus.button("More", this::menu), "More for cases")));
        setCenter(list);
        setBottom(note);
        setMinSize(240, 0);
        Listeners.watch(
                List.of(
                        cases.rows,
                        bench.openCase,
                        context.studio().runOptions().current()),
                () -> {
                    update(Optional.ofNullable(bench.openCase.get()).map(CaseFile::file));
                    runAll.setDisable(cases.rows.get().isEmpty());
                });
    }

    void select(Path file) {
        cases.row(file).ifPresent(row -> {
            list.getSelectionModel().select(row);
            list.scrollTo(Math.max(0, list.getItems().indexOf(row) - 2));
        });
    }

    /** Makes a case of each line. */
    void paste(String text) {
        var denied = new SimpleObjectProperty<>(true);
        TextArea lines = Ui.styled(Ui.named(new TextArea(text), "Calls"), "mono");
        lines.setPrefRowCount(12);
        Runnable add = () -> {
            if (edits.addLines(lines.getText(), denied.get(), this::select)) {
                context.dialogs().close();
            }
        };
        Node expected = Choices.segments(denied, List.of(true, false), one -> one ? "Denied" : "Runs or asks");
        context.dialog("Paste calls", 680)
                .note(
                        "One a line: a Bash command, another tool as in Read(.env), or an event as JSON. None is carried out.")
                .add(lines, Layouts.row(Ui.muted("Expected"), expected))
                .show(Ui.button("Add cases", add, Styles.ACCENT));
    }

    void findGaps(List<Trial> origins) {
        new ProbeDialog(context, edits, this::select).show(origins);
    }

    void findGapsInAll() {
        List<Trial> denials = Probe.origins(cases.rows.get().stream().flatMap(row -> row.saved().stream()));
        if (denials.isEmpty()) {
            context.studio().tell("Gaps are looked for around calls that must be denied. Keep one as a case first.");
        } else {
            findGaps(denials);
        }
    }

    private void offerActions() {
        var menu = new ContextMenu();
        list.setOnContextMenuRequested(event -> selected().ifPresent(row -> {
            menu.getItems().setAll(actions.on(row));
            menu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
        }));
        list.setOnKeyPressed(event -> selected().ifPresent(row -> {
            switch (event.getCode()) {
                case DELETE -> edits.delete(row.file());
                case F2 -> row.saved().ifPresent(actions::rename);
                default -> {}
            }
        }));
    }

    private List<MenuItem> menu() {
        List<MenuItem> items = new ArrayList<>(List.of(
                Menus.item("Paste calls…", () -> paste("")),
                Menus.item("Take calls from history…", () -> new HistoryDialog(context, edits, this::select).show()),
                Menus.item("Find gaps in all denied cases", this::findGapsInAll),
                Menus.item(
                        "Save the cases, and no other draft", !edits.unsaved().isEmpty(), edits::saveAll)));
        selected().ifPresent(row -> {
            items.add(new SeparatorMenuItem());
            items.addAll(actions.on(row));
        });
        return items;
    }

    private Optional<CaseRow> selected() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    private void update(Optional<Path> open) {
        updating = true;
        Tables.update(list.getItems(), cases.rows.get());
        open.flatMap(cases::row)
                .ifPresentOrElse(list.getSelectionModel()::select, list.getSelectionModel()::clearSelection);
        updating = false;
        summary.setText(cases.summary());
        List<Handler> uncovered = cases.uncovered();
        String names = uncovered.stream()
                .map(handler -> handler.shortName() + " on " + handler.firesOn())
                .collect(joining(", "));
        String gaps = uncovered.isEmpty() ? "" : " No case runs " + Words.brief(names, 160) + ".";
        note.setText((cases.whyNoAutoRun() + gaps).strip());
    }

    private Node cell(CaseRow row) {
        String call = row.saved()
                .map(saved -> Words.brief(CallLines.show(saved.trial().event(), context.places()), 120))
                .orElse(row.source().name());
        String name = row.source().name();
        boolean failed = row.isJudged() && !row.result().passed();
        Label mark = !row.isJudged()
                ? Ui.muted("–")
                : failed ? Ui.label("FAIL", "toned", "error", "strong") : Ui.muted("ok");
        mark.setMinWidth(40);
        Label text = Ui.withTooltip(
                Ui.label(Words.printable(call), "mono"),
                call + "\n" + name + "\n" + row.file().getFileName());
        var lines = new VBox(2, text);
        if (failed) {
            lines.getChildren().add(Ui.label(Words.printable(Words.brief(row.describe(), 200)), "toned", "error"));
            Optional.ofNullable(row.trace())
                    .map(trace -> Words.printable(trace.verdict()))
                    .ifPresent(reason -> lines.getChildren().add(Ui.withTooltip(Ui.muted(reason), reason)));
        } else {
            lines.getChildren()
                    .add(Ui.muted(Words.printable(row.describe() + (name.equals(call) ? "" : " · " + name))));
        }
        lines.setMinWidth(0);
        var cell = new HBox(mark, lines);
        cell.setOpacity(row.stale() ? TracePane.STALE_OPACITY : 1);
        return cell;
    }
}
