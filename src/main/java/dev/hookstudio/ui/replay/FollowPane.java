package dev.hookstudio.ui.replay;

import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.lifecycle.LitDiagram;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;

/** While a session is followed and no event is selected: the lifecycle, lit where the session is now. */
final class FollowPane extends BorderPane {
    private final Context context;
    private final BrowseViewModel browse;
    private final Label title = Ui.label("", "strong");
    private final Label subject = Ui.label("", "mono");
    private LitDiagram diagram;

    FollowPane(Context context, BrowseViewModel browse) {
        this.context = context;
        this.browse = browse;
        this.diagram = new LitDiagram(context.studio().config().effective());
        setTop(Layouts.bar(Layouts.keepWidth(title), subject));
        setBottom(Ui.styled(
                Layouts.row(Ui.note("Select an event to see its hooks. New events leave your selection alone.")),
                "footer"));
        setMinSize(0, 0);
        context.studio().onHooksChanged(() -> {
            diagram = new LitDiagram(context.studio().config().effective());
            light();
        });
        Listeners.watch(browse.listing, listing -> light());
    }

    private void light() {
        var newest = browse.listing.get().newest();
        title.setText(newest.map(row -> "Now: " + row.title()).orElse("Nothing yet"));
        subject.setText(newest.map(row -> RowFormats.line(row.subject(), context.places()))
                .orElse(""));
        newest.ifPresent(row -> diagram.light(row.event(), RowFormats.tone(row)));
        setCenter(diagram);
    }
}
