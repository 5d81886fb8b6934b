package dev.hookstudio.ui.common.trace;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.inspect.Exposure;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.VBox;

/** A banner for each thing that the sandbox blocked, with what a grant would expose and a button to grant it. */
public final class GrantOffers extends VBox {
    private static final int MAX_SHOWN = 5;

    private final GrantsViewModel model;

    public GrantOffers(Studio studio, Runnable runAgain) {
        this.model = new GrantsViewModel(studio, runAgain);
        // The next offer moves up under the pointer, and a double click must not grant that too.
        addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            if (event.getClickCount() > 1) {
                event.consume();
            }
        });
        Listeners.watch(model.offers, offers -> {
            getChildren()
                    .setAll(offers.stream().limit(MAX_SHOWN).map(this::strip).toList());
            if (offers.size() > MAX_SHOWN) {
                String more = "… and " + (offers.size() - MAX_SHOWN) + " more, offered as these are granted.";
                getChildren().add(Ui.text(more, "muted", "padded"));
            }
        });
    }

    public void show(List<Withheld> withheld) {
        model.show(withheld);
    }

    private Node strip(Exposure offer) {
        String kind = Words.id(offer.wanted().resource());
        Button grant = Ui.button("Grant and run again", () -> model.grant(offer), Styles.SMALL);
        grant.setAccessibleHelp(offer.words());
        return Tone.UNKNOWN.banner(
                Ui.text("Grant the " + kind + "? " + Words.printable(offer.words())),
                Layouts.spacer(),
                Ui.named(grant, "Grant the " + kind));
    }
}
