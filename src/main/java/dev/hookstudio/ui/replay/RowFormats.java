package dev.hookstudio.ui.replay;

import dev.hookstudio.model.Places;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.io.File;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** How rows and times look, wherever they are shown. */
final class RowFormats {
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
        return Ui.row(bar, Ui.muted(figure));
    }

    /** Shortens recorded text to one line, with paths relative to the project. */
    static String line(String text, Places places) {
        return Words.printable(Words.brief(text.replace(places.project() + File.separator, ""), 200));
    }
}
