package dev.hookstudio.ui.layers.permissions;

import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.SortedList;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** Every rule on a line. A click opens its form; ticks, with Ctrl, Shift or Space too, choose many. */
final class RuleTable extends BorderPane {
    private final PermissionsViewModel model;
    private final RuleActions actions;
    private final RuleSelection selection;
    private final TableView<RuleRow> table = Tables.table("Permission rules");
    private final ObservableList<RuleRow> rows = FXCollections.observableArrayList();
    private final CheckBox everything = Ui.checkBox("Tick all", "", false);
    /** Where a range that is ticked with Shift begins. */
    private RuleRow.@Nullable RowId anchor;

    private boolean showing;

    RuleTable(PermissionsViewModel model, RuleActions actions) {
        this.model = model;
        this.actions = actions;
        this.selection = actions.rules().selection;
        addColumns();
        var sorted = new SortedList<>(rows);
        sorted.comparatorProperty().bind(table.comparatorProperty());
        table.setItems(sorted);
        table.setFixedCellSize(28);
        table.setRowFactory(any -> row());
        table.getSelectionModel().selectedItemProperty().subscribe((old, row) -> {
            if (row != null && !showing) {
                selection.pick(row.rule());
            }
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        everything.setOnAction(event -> model.tick(rows, everything.isSelected()));
        Listeners.watch(model.listed, listed -> show(() -> rows.setAll(listed)));
        Listeners.onChange(List.of(selection.rule), () -> show(() -> {}));
        Listeners.watch(List.of(model.listed, model.ticked), () -> {
            everything.setSelected(!rows.isEmpty() && model.ticked.get().size() == rows.size());
        });
        Listeners.watch(List.of(model.all, model.headline), () -> table.setPlaceholder(placeholder()));
        setCenter(table);
        setMinSize(0, 0);
    }

    void focus() {
        table.requestFocus();
    }

    private Node placeholder() {
        if (actions.rules().permissions().rules().isEmpty()) {
            return Layouts.empty(
                    "No permission rules yet",
                    "A rule allows a kind of call, makes Claude Code ask, or denies it. Start with Add rule.");
        }
        return model.all.get().isEmpty()
                ? Ui.muted("Reading the rules…")
                : Layouts.empty("No rule to list here", "Choose All rules, or change the filter.");
    }

    private void addColumns() {
        TableColumn<RuleRow, RuleRow> ticks = fixed(Tables.column(table, "", 36, this::tickBox));
        ticks.setGraphic(everything);
        sortBy(Tables.column(table, "Rule", 400, RuleTable::text), Comparator.comparing(RuleRow::shown));
        sortBy(
                fixed(Tables.column(table, "List", 80, row -> list(row.rule().list()))),
                Comparator.comparing(row -> row.rule().list()));
        sortBy(
                fixed(Tables.column(
                        table, "Layer", 84, row -> Ui.label(row.rule().source().title()))),
                Comparator.comparing(row -> row.rule().source().layer()));
        sortBy(
                fixed(Tables.column(
                        table,
                        "Calls",
                        72,
                        row -> Ui.label(row.use() == null ? "" : PermissionsViewModel.number(row.calls())))),
                Comparator.comparingInt(RuleRow::calls));
        sortBy(
                fixed(Tables.column(
                        table,
                        "Last used",
                        104,
                        row -> Ui.label(row.lastUsed(ZonedDateTime.now(ZoneId.systemDefault()))))),
                Comparator.comparing(RuleRow::lastUse));
        sortBy(
                Tables.column(table, "Note", 380, this::note),
                Comparator.comparing((RuleRow row) -> row.message().isEmpty()).thenComparing(RuleRow::message));
    }

    private static TableColumn<RuleRow, RuleRow> fixed(TableColumn<RuleRow, RuleRow> column) {
        column.setMinWidth(column.getPrefWidth());
        column.setMaxWidth(column.getPrefWidth());
        return column;
    }

    private static void sortBy(TableColumn<RuleRow, RuleRow> column, Comparator<RuleRow> order) {
        column.setSortable(true);
        column.setComparator(order);
    }

    private Node tickBox(RuleRow row) {
        CheckBox box = Ui.checkBox("Tick " + row.shown(), "", false);
        box.selectedProperty().bind(model.ticked.map(ticked -> ticked.contains(row.id())));
        // The row handles the click, so that Shift works on the box too.
        box.setMouseTransparent(true);
        box.setFocusTraversable(false);
        return box;
    }

    private static Node text(RuleRow row) {
        if (row.shown().isEmpty()) {
            return Ui.muted("empty");
        }
        Label label = Ui.label(row.shown(), "mono");
        return Ui.withTooltip(row.rule().isActive() ? label : Ui.styled(label, "muted"), row.shown());
    }

    private static Node list(RuleList list) {
        Tone tone = switch (list) {
            case DENY -> Tone.BLOCK;
            case ASK -> Tone.ASK;
            case ALLOW -> Tone.ALLOW;
        };
        return tone.label(Words.id(list));
    }

    private Node note(RuleRow row) {
        if (row.message().isEmpty()) {
            return new Label();
        }
        Label note = Ui.withTooltip((row.needsLook() ? Tone.UNKNOWN : Tone.NONE).label(row.note()), row.message());
        return row.runsAnyCode()
                ? Layouts.row(
                        note,
                        Layouts.keepWidth(Ui.named(
                                Ui.inlineLink("Narrow…", () -> actions.narrow(row.rule())), "Narrow " + row.shown())))
                : note;
    }

    private TableRow<RuleRow> row() {
        var line = new TableRow<RuleRow>();
        line.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
            boolean onBox = press.getX() < table.getColumns().get(0).getWidth();
            if (!line.isEmpty() && press.isPrimaryButtonDown()) {
                if (onBox || press.isShortcutDown() || press.isShiftDown()) {
                    tick(line.getItem(), press.isShiftDown());
                    table.requestFocus();
                    press.consume();
                }
                anchor = line.getItem().id();
            }
        });
        line.setOnContextMenuRequested(event -> {
            if (!line.isEmpty()) {
                Menus.popup(actions.menu(line.getItem().rule()))
                        .show(getScene().getWindow(), event.getScreenX(), event.getScreenY());
            }
        });
        return line;
    }

    private void tick(RuleRow row, boolean range) {
        List<RuleRow.RowId> order = table.getItems().stream().map(RuleRow::id).toList();
        int to = order.indexOf(row.id());
        int from = range && anchor != null && order.contains(anchor) ? order.indexOf(anchor) : to;
        model.tick(table.getItems().subList(Math.min(from, to), Math.max(from, to) + 1), range || !model.isTicked(row));
    }

    private void pressed(KeyEvent key) {
        RuleRow row = table.getSelectionModel().getSelectedItem();
        if (key.getCode() == KeyCode.DELETE) {
            model.removeChosen();
        } else if (key.getCode() == KeyCode.A && key.isShortcutDown()) {
            model.tick(rows, true);
        } else if (key.getCode() == KeyCode.SPACE && row != null) {
            tick(row, key.isShiftDown());
            anchor = row.id();
        } else {
            return;
        }
        key.consume();
    }

    /** Changes the rows without that counting as a click, and marks the rule whose form is open. */
    private void show(Runnable change) {
        showing = true;
        change.run();
        List<RuleRow> items = table.getItems();
        IntStream.range(0, items.size())
                .filter(i -> selection.is(items.get(i).rule()))
                .findFirst()
                .ifPresentOrElse(this::mark, table.getSelectionModel()::clearSelection);
        showing = false;
    }

    private void mark(int index) {
        table.getSelectionModel().select(index);
        if (table.getItems().get(index).shown().isEmpty()) {
            table.scrollTo(index);
        }
    }
}
