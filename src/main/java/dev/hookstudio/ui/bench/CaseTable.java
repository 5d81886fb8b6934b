package dev.hookstudio.ui.bench;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseResult;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.trace.TracePane;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.RunButton;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The calls: what is wanted of each, what it got, and who decided. */
final class CaseTable extends BorderPane {

    private final Context context;
    private final CasesViewModel cases;
    private final CaseEdits edits;
    private final CaseActions actions;
    private final TableView<CaseRow> table = Tables.table("Cases");
    private final Label summary = Ui.label("", "strong");
    private final Label note = Ui.hiddenIfEmpty(Ui.text("", "muted", "padded"));
    private boolean updating;

    CaseTable(Context context, CasesViewModel cases, CaseEdits edits, BenchViewModel bench) {
        this.context = context;
        this.cases = cases;
        this.edits = edits;
        this.actions = new CaseActions(context, edits, this::select);
        Tables.column(table, "Call", 330, this::call);
        Tables.column(table, "Want", 78, row -> Ui.label(row.wanted()));
        Tables.column(table, "Got", 100, CaseTable::got);
        Tables.text(table, "By", 120, CaseRow::by);
        table.setPlaceholder(
                Ui.empty(
                        "No calls yet",
                        "Type one below, and say whether it must be denied. The rows are cases, which hook-studio test runs in CI."));
        table.getSelectionModel().selectedItemProperty().subscribe((old, row) -> {
            if (row != null && !updating) {
                bench.open(row.source(), row.freshTrace());
            }
        });
        offerActions();

        Button probe = Ui.button(
                "Probe", Feather.CROSSHAIR, () -> new ProbeDialog(context, edits, this::select).show(cases.rows.get()));
        probe.setTooltip(Ui.tooltip("Tries other forms of the calls that must be denied"));
        Button save = Ui.button("Save cases", edits::saveAll);
        var runAll = new RunButton("Run all", "all", cases.running, cases::runAll, cases::stop);
        // A fixed width, so that the toolbar does not shift each time the label changes to Cancel.
        runAll.setPrefWidth(96);
        setTop(Ui.bar(summary, Ui.spacer(), Menus.button("Cases", this::menu), probe, save, runAll));
        setCenter(table);
        setBottom(new VBox(note, new CallField(context, edits, this::select)));
        setMinSize(0, 150);
        Studio studio = context.studio();
        Ui.watch(studio.revision(), revision -> save.setDisable(edits.unsaved().isEmpty()));
        Ui.watch(List.of(cases.rows, bench.openCase, studio.runOptions().current()), () -> {
            update(Optional.ofNullable(bench.openCase.get()).map(CaseFile::file));
            runAll.setDisable(cases.rows.get().isEmpty());
        });
    }

    private void offerActions() {
        var menu = new ContextMenu();
        table.setOnContextMenuRequested(event -> selected().ifPresent(row -> {
            menu.getItems().setAll(actions.on(row));
            menu.show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
        }));
        table.setRowFactory(ignored -> {
            var line = new TableRow<CaseRow>();
            line.setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !line.isEmpty()) {
                    line.getItem().saved().ifPresent(actions::editCall);
                }
            });
            return line;
        });
        table.setOnKeyPressed(event -> selected().ifPresent(row -> {
            switch (event.getCode()) {
                case DELETE -> edits.delete(row.file());
                case F2 -> row.saved().ifPresent(actions::rename);
                default -> {}
            }
        }));
    }

    private List<MenuItem> menu() {
        List<MenuItem> items = new ArrayList<>(List.of(
                Menus.item("Paste calls…", () -> CallField.paste(context, edits, "", this::select)),
                Menus.item("Take calls from history…", () -> new HistoryDialog(context, edits, this::select).show())));
        selected().ifPresent(row -> {
            items.add(new SeparatorMenuItem());
            items.addAll(actions.on(row));
        });
        return items;
    }

    private Optional<CaseRow> selected() {
        return Optional.ofNullable(table.getSelectionModel().getSelectedItem());
    }

    private void select(Path file) {
        cases.row(file).ifPresent(row -> {
            table.getSelectionModel().select(row);
            table.scrollTo(Math.max(0, table.getItems().indexOf(row) - 2));
        });
    }

    private void update(Optional<Path> open) {
        updating = true;
        Tables.update(table.getItems(), cases.rows.get());
        open.flatMap(cases::row)
                .ifPresentOrElse(table.getSelectionModel()::select, table.getSelectionModel()::clearSelection);
        updating = false;
        summary.setText(cases.summary());
        List<Handler> uncovered = cases.uncovered();
        String names = uncovered.stream()
                .map(handler -> handler.name() + " on " + handler.firesOn())
                .collect(joining(", "));
        String gaps = uncovered.isEmpty() ? "" : " No case runs " + Words.brief(names, 160) + ".";
        note.setText((cases.whyNoAutoRun() + gaps).strip());
    }

    private Node call(CaseRow row) {
        String call = row.saved()
                .map(saved -> Words.brief(CallLines.show(saved.trial().event(), context.places()), 120))
                .orElse(row.source().name());
        Label text = Ui.withTooltip(
                Ui.label(Words.printable(call), "mono"),
                call + "\n" + row.file().getFileName());
        String name = row.source().name();
        Label title = Ui.muted(name.equals(call) ? "" : Words.printable(name));
        // The name takes only the room that the call leaves.
        title.setMinWidth(0);
        title.setPrefWidth(0);
        title.setMaxWidth(Double.MAX_VALUE);
        return Ui.row(text, Ui.grow(title));
    }

    private static Node got(CaseRow row) {
        if (!row.isJudged()) {
            return Ui.muted("not run");
        }
        CaseResult result = row.result();
        Label got = result.passed() ? Ui.label(row.got()) : Ui.styled(Tone.ERROR.label(row.got()), "strong");
        got.setAccessibleText(row.got() + (result.passed() ? ", as wanted" : ", not as wanted"));
        got.setTooltip(result.passed() ? null : Ui.tooltip(String.join("\n", result.reasons())));
        got.setOpacity(row.stale() ? TracePane.STALE_OPACITY : 1);
        return got;
    }
}
