package dev.hookstudio.ui.replay;

import dev.hookstudio.replay.compare.StepRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The table's lines for one filter: the matching rows, under a heading for each turn. It is made off the UI thread, and never changes. */
final class EventListing {
    static final EventListing EMPTY = new EventListing(List.of(), row -> true, Range.ALL);
    private static final int MAX_MARKS = 200;

    /** A row by its index in the replay, or the heading of the turn that it opens. */
    record ListedEvent(int index, StepRow row, boolean heading) {}

    /** Row indexes; {@code to} is exclusive. */
    record Range(int from, int to) {
        static final Range ALL = new Range(0, Integer.MAX_VALUE);
    }

    /** A stretch of the timeline, and the most notable row in it. */
    record TimelineMark(Range range, ListedEvent notable, boolean matches) {}

    private final List<StepRow> rows;
    private final Predicate<StepRow> filter;
    private final Range range;
    private final RecordedTotals totals;
    /** Each line is twice its row's index, plus 1 unless it is a heading. That keeps them sorted for binary search. */
    private final int[] lines;

    private final List<TimelineMark> marks = new ArrayList<>();
    private int matching;
    private long slowest;

    EventListing(List<StepRow> rows, Predicate<StepRow> filter, Range range) {
        this.rows = rows;
        this.filter = filter;
        this.range = range;
        this.totals = RecordedTotals.of(rows);
        IntStream.Builder found = IntStream.builder();
        StepRow previous = null;
        int count = Math.min(rows.size(), MAX_MARKS);
        for (int mark = 0; mark < count; mark++) {
            var stretch =
                    new Range((int) ((long) rows.size() * mark / count), (int) (rows.size() * (mark + 1L) / count));
            int notable = stretch.from();
            int before = matching;
            for (int index = stretch.from(); index < stretch.to(); index++) {
                StepRow row = rows.get(index);
                slowest = Math.max(slowest, row.millis());
                notable = weight(row) > weight(rows.get(notable)) ? index : notable;
                if (index >= range.from() && index < range.to() && filter.test(row)) {
                    if ((row.turn() > 0 || !row.isRecorded()) && (previous == null || !row.sameTurn(previous))) {
                        found.add(index * 2);
                    }
                    found.add(index * 2 + 1);
                    previous = row;
                    matching++;
                }
            }
            marks.add(new TimelineMark(stretch, new ListedEvent(notable, rows.get(notable), false), matching > before));
        }
        this.lines = found.build().toArray();
    }

    /** How much a row stands out, from 0 to 4. */
    static int weight(StepRow row) {
        boolean decided = row.now().isDecided() || (!row.cause().isEmpty() && !row.error());
        return row.change().isSure()
                ? 4
                : decided || row.change().isInformational() ? 3 : row.error() ? 2 : row.handlers() > 0 ? 1 : 0;
    }

    /** Whether the filter or the range has changed, as opposed to more rows having been replayed. */
    boolean isRefiltered(EventListing earlier) {
        return earlier.total() > 0 && total() > 0 && !(filter.equals(earlier.filter) && range.equals(earlier.range));
    }

    ListedEvent get(int line) {
        return new ListedEvent(lines[line] / 2, rows.get(lines[line] / 2), lines[line] % 2 == 0);
    }

    int size() {
        return lines.length;
    }

    int total() {
        return rows.size();
    }

    int matching() {
        return matching;
    }

    /** The last row, whatever the filter. */
    Optional<StepRow> newest() {
        return rows.isEmpty() ? Optional.empty() : Optional.of(rows.get(rows.size() - 1));
    }

    RecordedTotals totals() {
        return totals;
    }

    /** The longest time of all rows, whatever the filter. It is the one scale of all time bars. */
    long slowest() {
        return slowest;
    }

    List<TimelineMark> marks() {
        return marks;
    }

    /** The line of a row; negative if it is not listed. */
    int lineOf(int index) {
        return Arrays.binarySearch(lines, index * 2 + 1);
    }

    /** The nearest listed row that passes a test, after a row (step 1) or before it (step -1). */
    OptionalInt beside(int index, int step, Predicate<StepRow> test) {
        int line = lineOf(index);
        for (int at = line >= 0 ? line + step : step > 0 ? ~line : ~line - 1;
                at >= 0 && at < lines.length;
                at += step) {
            if (lines[at] % 2 == 1 && test.test(rows.get(lines[at] / 2))) {
                return OptionalInt.of(lines[at] / 2);
            }
        }
        return OptionalInt.empty();
    }
}
