package dev.hookstudio.ui.replay;

import dev.hookstudio.model.Places;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.io.File;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** How rows and times look, wherever they are shown. */
final class RowFormats {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH).withZone(ZoneId.systemDefault());

    private RowFormats() {}

    static Tone tone(StepRow row) {
        // A call that is no longer blocked gets the warning colour, not green.
        return row.change() == Change.NO_LONGER_BLOCKED
                ? Tone.UNKNOWN
                : Tone.of(row.now().signal());
    }

    /** A bar and its figure. The width is that of a share of 1, in pixels. */
    static HBox bar(double share, double width, Tone tone, String figure) {
        Region bar = Ui.styled(new Region(), "gauge", Words.id(tone));
        bar.setMinWidth(Math.max(2, Math.rint(share * width)));
        bar.setMaxWidth(bar.getMinWidth());
        return Layouts.row(bar, Ui.muted(figure));
    }

    /** All time bars have one scale, on which the replay's slowest event fills the width. */
    static HBox timeBar(long millis, long slowest, Tone tone) {
        return bar(
                Math.min(1, (double) millis / slowest),
                28,
                tone,
                millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0));
    }

    /** The start of an id is enough to tell sessions apart. */
    static String session(StepRow row) {
        return row.session().isEmpty()
                ? ""
                : "session " + Words.printable(row.session().replaceFirst("^(\\p{XDigit}{8})-.*", "$1"));
    }

    /** The time of day, here. */
    static String clock(@Nullable Instant time) {
        return time == null ? "" : CLOCK.format(time);
    }

    static String day(@Nullable Instant time) {
        return time == null ? "" : DAY.format(time);
    }

    /** Shortens recorded text to one line, with paths relative to the project. */
    static String line(String text, Places places) {
        return Words.printable(Words.brief(text.replace(places.project() + File.separator, ""), 200));
    }
}
