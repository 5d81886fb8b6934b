package dev.hookstudio.ui.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.compare.TraceDigest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventListingTest {
    private static final List<StepRow> ROWS = IntStream.range(0, 1000)
            .mapToObj(index -> new StepRow(
                    index + 1,
                    "s",
                    index / 10,
                    "",
                    "PreToolUse",
                    "Bash",
                    "",
                    "echo " + index,
                    null,
                    TraceDigest.of(Trace.recorded(TestProject.bash(""), index == 503)),
                    Change.NOT_COMPARED,
                    false,
                    false,
                    1,
                    0,
                    List.of(),
                    List.of(),
                    List.of(),
                    null,
                    ""))
            .toList();

    @Test
    void eachTurnThatHasAMatchGetsOneHeading() {
        var listing = new EventListing(ROWS, row -> row.number() % 5 == 0, new EventListing.Range(0, 20));
        assertThat(IntStream.range(0, listing.size()).mapToObj(listing::get))
                .extracting(line -> line.heading()
                        ? "turn " + line.row().turn()
                        : "#" + line.row().number())
                .containsExactly("#5", "#10", "turn 1", "#15", "#20");
    }

    @Test
    void steppingPassesOverHeadingsAndHiddenRows() {
        var listing = new EventListing(ROWS, row -> row.number() % 5 == 0, EventListing.Range.ALL);
        assertThat(listing.beside(9, 1, row -> true)).hasValue(14);
        assertThat(listing.beside(12, -1, row -> true)).hasValue(9);
        assertThat(listing.beside(-1, 1, row -> true)).hasValue(4);
        assertThat(listing.beside(999, 1, row -> true)).isEmpty();
    }

    @Test
    void oneBlockAmongManyEventsStillShowsOnTheTimeline() {
        assertThat(new EventListing(ROWS, row -> true, EventListing.Range.ALL).marks())
                .hasSizeLessThan(ROWS.size())
                .anyMatch(mark -> mark.notable().index() == 503);
    }
}
