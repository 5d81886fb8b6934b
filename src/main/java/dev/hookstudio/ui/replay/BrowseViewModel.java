package dev.hookstudio.ui.replay;

import dev.hookstudio.replay.Filter;
import dev.hookstudio.replay.ReplayResults;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.InputException;
import dev.hookstudio.ui.BackgroundJobs;
import java.util.OptionalInt;
import java.util.function.Predicate;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The filter and the one selection that drive every pane. It has no widgets. */
final class BrowseViewModel {
    final StringProperty query = new SimpleStringProperty("");
    /** Why the query cannot be read; empty if it can. */
    final StringProperty queryProblem = new SimpleStringProperty("");

    final ObjectProperty<EventListing.Range> range = new SimpleObjectProperty<>(EventListing.Range.ALL);
    final ObjectProperty<EventListing> listing = new SimpleObjectProperty<>(EventListing.EMPTY);
    /** The selected row's index in the replay; -1 for none. */
    final IntegerProperty selected = new SimpleIntegerProperty(-1);

    final ObjectProperty<@Nullable ReplayStep> step = new SimpleObjectProperty<>();

    private final ObservableValue<@Nullable ReplayResults> results;
    private final BackgroundJobs.LatestJob lister;
    private final BackgroundJobs.LatestJob loader;
    private Filter filter = Filter.parse("");
    private boolean listingNow;
    private boolean listAgain;

    /** Whether the selected row has not been replayed yet. */
    private boolean rowPending;

    /** A new replay of the same recording keeps the selection and the range, since its rows are the same. */
    BrowseViewModel(BackgroundJobs work, ReplayViewModel replay) {
        this.results = replay.results;
        this.lister = work.latest();
        this.loader = work.latest();
        replay.choice.subscribe((old, now) -> {
            selected.set(-1);
            range.set(EventListing.Range.ALL);
        });
        results.subscribe((old, now) -> {
            listing.set(EventListing.EMPTY);
            step.set(null);
            load();
            list();
        });
        replay.running.subscribe((old, now) -> refresh());
        replay.complete.subscribe((old, finished) -> {
            if (finished != null && finished.results().isAsRecorded()) {
                // The commonest question is why Claude was just stopped.
                work.start(
                        () -> RecordedTotals.latestDenial(finished.results().rows()),
                        found -> found.ifPresent(row -> offer(finished.results(), row)));
            }
        });
        query.subscribe((old, text) -> parse(text));
        range.subscribe((old, now) -> list());
        selected.subscribe((old, index) -> load());
    }

    /** Lists the rows replayed so far. A running listing is not restarted, or a long one would never finish. */
    void refresh() {
        if (listingNow) {
            listAgain = true;
        } else {
            list();
        }
    }

    /** Like {@link #refresh}, where rows may also have changed: a followed call gets its result later. */
    void refreshRows() {
        refresh();
        load();
    }

    private void list() {
        ReplayResults source = results.getValue();
        Filter words = filter;
        EventListing.Range within = range.get();
        listAgain = false;
        listingNow = source != null;
        if (source == null) {
            lister.cancel();
            return;
        }
        lister.start(() -> new EventListing(source.rows(), words, within), made -> {
            listingNow = false;
            listing.set(made);
            if (rowPending) {
                load();
            }
            if (listAgain) {
                list();
            }
        });
    }

    /** Selects the next or the previous listed row, and says whether there was one. */
    boolean move(int direction) {
        OptionalInt next = listing.get().beside(selected.get(), direction, row -> true);
        next.ifPresent(selected::set);
        return next.isPresent();
    }

    /** Selects the next change, or without any the next decision or error, starting again at the top. */
    void nextNotable() {
        ReplayResults source = results.getValue();
        int least = source != null && source.summary().changed() > 0 ? 4 : 2;
        Predicate<StepRow> notable = row -> EventListing.weight(row) >= least;
        OptionalInt next = listing.get().beside(selected.get(), 1, notable);
        (next.isPresent() ? next : listing.get().beside(-1, 1, notable)).ifPresent(selected::set);
    }

    /** Selects a row, and lifts the filters if they hide it. */
    void reveal(int index) {
        if (listing.get().lineOf(index) < 0) {
            query.set("");
            range.set(EventListing.Range.ALL);
        }
        selected.set(index);
    }

    /** Selects a row, unless the user has begun to look for something else. */
    private void offer(ReplayResults source, StepRow row) {
        if (source.equals(results.getValue())
                && selected.get() < 0
                && query.get().isEmpty()) {
            selected.set(row.number() - 1);
        }
    }

    private void parse(String text) {
        try {
            filter = Filter.parse(text);
            queryProblem.set("");
            list();
        } catch (InputException e) {
            queryProblem.set(String.valueOf(e.getMessage()));
        }
    }

    private void load() {
        ReplayResults source = results.getValue();
        int index = selected.get();
        rowPending = source != null && index >= source.size();
        if (source == null || index < 0 || rowPending) {
            loader.cancel();
            step.set(null);
        } else {
            loader.start(() -> source.step(index), loaded -> {
                if (!loaded.equals(step.get())) {
                    step.set(loaded);
                }
            });
        }
    }
}
