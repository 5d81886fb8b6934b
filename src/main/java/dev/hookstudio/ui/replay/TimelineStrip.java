package dev.hookstudio.ui.replay;

import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** The whole replay in one strip. A taller mark is a more notable event; a click selects it, and a drag filters. */
final class TimelineStrip extends Pane {
    private static final double HEIGHT = 32;
    private static final double MAX_MARK_WIDTH = 14;

    private final BrowseViewModel browse;
    private final Region cursor = Ui.styled(new Region(), "cursor");
    private final List<Region> bars = new ArrayList<>();
    private List<EventListing.TimelineMark> marks = List.of();
    private int pressed;

    TimelineStrip(BrowseViewModel browse, BooleanSupplier isMatchOnly) {
        this.browse = browse;
        Ui.named(Ui.styled(this, "timeline"), "Timeline");
        setMinSize(0, HEIGHT);
        setPrefSize(0, HEIGHT);
        Tooltip.install(
                this, new Tooltip("Taller marks are errors, decisions and changes. Click to select, drag to filter."));
        Listeners.watch(browse.listing, listing -> show(listing.marks(), isMatchOnly.getAsBoolean()));
        browse.selected.subscribe((old, now) -> requestLayout());
        setOnMousePressed(event -> pressed = markAt(event.getX()));
        setOnMouseDragged(event -> filterTo(markAt(event.getX())));
        setOnMouseClicked(event -> {
            if (event.isStillSincePress() && !marks.isEmpty()) {
                browse.reveal(marks.get(markAt(event.getX())).notable().index());
            }
        });
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth() / Math.max(1, marks.size());
        double thickness = Math.max(1, Math.min(width - 2, MAX_MARK_WIDTH));
        cursor.setVisible(false);
        for (int i = 0; i < marks.size(); i++) {
            EventListing.TimelineMark mark = marks.get(i);
            double height = HEIGHT * (1 + EventListing.weight(mark.notable().row())) / 5.5;
            bars.get(i)
                    .resizeRelocate(Math.rint(i * width + (width - thickness) / 2), HEIGHT - height, thickness, height);
            if (browse.selected.get() >= mark.range().from()
                    && browse.selected.get() < mark.range().to()) {
                cursor.setVisible(true);
                cursor.resizeRelocate(i * width, 0, width, HEIGHT);
            }
        }
    }

    private void show(List<EventListing.TimelineMark> shown, boolean matchOnly) {
        marks = shown;
        bars.clear();
        for (EventListing.TimelineMark mark : marks) {
            Tone tone = matchOnly ? Tone.NONE : RowFormats.tone(mark.notable().row());
            Region bar = Ui.styled(new Region(), "tick", Words.id(tone));
            bar.setOpacity(mark.matches() ? 1 : 0.2);
            bars.add(bar);
        }
        getChildren().setAll(cursor);
        getChildren().addAll(bars);
    }

    private void filterTo(int mark) {
        if (mark != pressed && Math.max(mark, pressed) < marks.size()) {
            browse.range.set(new EventListing.Range(
                    marks.get(Math.min(mark, pressed)).range().from(),
                    marks.get(Math.max(mark, pressed)).range().to()));
        }
    }

    private int markAt(double x) {
        return Math.max(0, Math.min(marks.size() - 1, (int) (x / getWidth() * marks.size())));
    }
}
