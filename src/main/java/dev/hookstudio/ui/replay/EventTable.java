package dev.hookstudio.ui.replay;

import dev.hookstudio.model.Places;
import dev.hookstudio.replay.Filter;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javafx.collections.ObservableListBase;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The events by turn, with subagents' indented. */
final class EventTable {
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("turn");
    private static final PseudoClass PREVENTED = PseudoClass.getPseudoClass("prevented");

    private final TableView<EventListing.ListedEvent> table = Tables.table("Events");
    private final StackPane placeholder = new StackPane();
    private final BrowseViewModel browse;
    private final Places places;
    private final ReplayViewModel model;
    private final BooleanSupplier live;
    private final TableColumn<EventListing.ListedEvent, ?> took;
    private boolean following;
    private EventListing shown = EventListing.EMPTY;

    /** @param live whether rows are being added as they happen */
    EventTable(BrowseViewModel browse, Places places, ReplayViewModel model, BooleanSupplier live) {
        this.browse = browse;
        this.places = places;
        this.model = model;
        this.live = live;
        column("When", 76, row -> Ui.muted(RowFormats.day(row.time())), EventTable::when);
        column(
                "Event",
                180,
                row -> Ui.label(row.isRecorded() ? "Turn " + row.turn() : "Also tried", "strong"),
                EventTable::event);
        var subject = column("Subject", 178, row -> text(row.prompt(), "strong"), row -> text(row.subject(), "mono"));
        column("Result", 208, row -> Ui.muted(RowFormats.session(row)), this::result);
        took = column("Took", 104, row -> new Region(), this::time);
        took.setMinWidth(took.getPrefWidth());
        // In a wide window the room goes to the subject, the only long text.
        table.getColumns().stream()
                .filter(column -> !column.equals(subject))
                .forEach(column -> column.setMaxWidth(column.getPrefWidth() * 1.15));
        table.setFixedCellSize(28);
        table.setPlaceholder(placeholder);
        table.setRowFactory(ignored -> new TableRow<>() {
            @Override
            protected void updateItem(EventListing.@Nullable ListedEvent line, boolean empty) {
                super.updateItem(line, empty);
                pseudoClassStateChanged(HEADING, line != null && line.heading());
                pseudoClassStateChanged(
                        PREVENTED, line != null && !line.heading() && line.row().prevented());
            }
        });
        table.getSelectionModel().selectedItemProperty().subscribe((old, line) -> {
            if (line != null && !following) {
                follow(() -> browse.selected.set(line.index()));
            }
        });
        Listeners.watch(browse.listing, this::show);
        browse.selected.subscribe((old, index) -> {
            if (!following) {
                follow(() -> select(true));
            }
        });
    }

    Node view() {
        return table;
    }

    /** Clears selection and focus first, or the table would search all the new items for them. */
    private void show(EventListing listing) {
        boolean refiltered = listing.isRefiltered(shown);
        boolean atEnd = isAtEnd();
        boolean rescaled = listing.slowest() != shown.slowest();
        shown = listing;
        took.setVisible(listing.slowest() > 0);
        placeholder
                .getChildren()
                .setAll(
                        listing.total() == 0
                                ? Ui.muted("Events are listed here as they come.")
                                : Layouts.empty("No event fits the filter", Filter.HELP + "."));
        follow(() -> {
            boolean hidden = table.getSelectionModel().isEmpty();
            table.getSelectionModel().clearSelection();
            table.getFocusModel().focus(-1);
            table.setItems(new LineList(listing));
            select(hidden || refiltered);
            if (table.getSelectionModel().isEmpty() && refiltered) {
                table.scrollTo(0);
            }
            if (atEnd) {
                keepUp();
            }
            if (rescaled) {
                table.refresh();
            }
        });
    }

    /** Scrolls to the newest event of a followed session, unless the user is reading another. */
    void keepUp() {
        if (live.getAsBoolean() && browse.selected.get() < 0 && shown.size() > 0) {
            table.scrollTo(shown.size() - 1);
        }
    }

    private boolean isAtEnd() {
        IndexedCell<?> last =
                table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow ? flow.getLastVisibleCell() : null;
        return last == null || last.getIndex() >= shown.size() - 2;
    }

    private void select(boolean scroll) {
        int line = browse.listing.get().lineOf(browse.selected.get());
        table.getSelectionModel().clearSelection();
        if (line >= 0) {
            table.getSelectionModel().select(line);
            if (scroll) {
                // The table only counts new items when it is laid out, and would not scroll beyond the old ones.
                table.layout();
                table.scrollTo(Math.max(0, line - 5));
            }
        }
    }

    /** Keeps the table's and the model's listeners from triggering each other. */
    private void follow(Runnable change) {
        following = true;
        change.run();
        following = false;
    }

    private static Node event(StepRow row) {
        Label label = Ui.label(row.title());
        if (!row.agent().isEmpty()) {
            label.setGraphic(new FontIcon(Feather.CORNER_DOWN_RIGHT));
            label.setTooltip(Ui.tooltip(row.title() + ", in the subagent " + row.agent()));
        }
        return label;
    }

    /** A column has one look for a turn's heading and one for an event. */
    private TableColumn<EventListing.ListedEvent, ?> column(
            String title, double width, Function<StepRow, Node> heading, Function<StepRow, Node> event) {
        return Tables.column(table, title, width, line -> (line.heading() ? heading : event).apply(line.row()));
    }

    private Node text(String text, String style) {
        Label label = Ui.label(RowFormats.line(text, places), style);
        return label.getText().isEmpty() ? label : Ui.withTooltip(label, label.getText());
    }

    private Node result(StepRow row) {
        if (model.showsRecorded()) {
            return recorded(row);
        }
        if (row.prevented() && !row.change().isSure()) {
            return Ui.muted("would not have happened");
        }
        if (model.matchesOnly()
                && !row.now().isDecided()
                && (row.handlers() > 0 || row.now().callVerdict() == null)) {
            return Ui.muted(row.handlers() == 0 ? "" : "fires " + Words.count(row.handlers(), "handler"));
        }
        boolean changed = row.change().isSure() || row.change().isInformational();
        if (row.handlers() == 0 && row.now().callVerdict() == null && !changed) {
            return new Region();
        }
        Label label = toned(row);
        return row.change().isSure() ? Ui.styled(label, "strong") : label;
    }

    private Node recorded(StepRow row) {
        if (!row.cause().isEmpty()) {
            return toned(row);
        }
        if (row.now().callVerdict() != null) {
            return Ui.muted(row.result());
        }
        return Ui.muted(row.handlers() == 0 ? "" : "fires " + Words.count(row.handlers(), "handler"));
    }

    private Label toned(StepRow row) {
        String text = RowFormats.line(row.explained(), places);
        return Ui.withTooltip(RowFormats.tone(row).label(text), text);
    }

    private static Node when(StepRow row) {
        return Ui.muted(row.time() == null ? "#" + row.number() : RowFormats.clock(row.time()));
    }

    private Node time(StepRow row) {
        return row.millis() == 0
                ? new Region()
                : RowFormats.timeBar(row.millis(), shown.slowest(), RowFormats.tone(row));
    }

    /** Compares by identity. The table compares old and new items, which line by line would stall on a long replay. */
    private static final class LineList extends ObservableListBase<EventListing.ListedEvent> {
        private final EventListing listing;

        LineList(EventListing listing) {
            this.listing = listing;
        }

        @Override
        public EventListing.ListedEvent get(int line) {
            return listing.get(line);
        }

        @Override
        public int size() {
            return listing.size();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof LineList items && items.listing.equals(listing);
        }

        @Override
        public int hashCode() {
            return listing.hashCode();
        }
    }
}
