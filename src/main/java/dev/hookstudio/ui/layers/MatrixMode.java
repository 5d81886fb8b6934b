package dev.hookstudio.ui.layers;

import dev.hookstudio.match.ScriptCall;
import dev.hookstudio.model.Handler;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.Ui;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Orientation;
import javafx.scene.control.SplitPane;
import org.jspecify.annotations.Nullable;

/** The matrix, with the selected card's form and source below it. */
final class MatrixMode extends SplitPane {
    private final Context context;
    private final LayersViewModel model;
    private final HandlerForm form;
    private final Matrix matrix;
    private @Nullable FilePane source;
    private @Nullable Handler shown;

    MatrixMode(Context context, LayersViewModel model) {
        this.context = context;
        this.model = model;
        var actions = new CardActions(context, model);
        this.form = new HandlerForm(context, model, actions);
        this.matrix = new Matrix(context, model, actions);
        setOrientation(Orientation.VERTICAL);
        matrix.setBottom(Ui.styled(
                Ui.row(Ui.label(
                        "Select a card to edit it. Drag it to another cell to move it, with Ctrl to copy.", "muted")),
                "pane-bar"));
        getItems().add(matrix);
        // The selection follows a new snapshot a moment later.
        context.studio().snapshot().addListener((observable, old, now) -> Platform.runLater(this::update));
        Ui.watch(context.studio().selected(), handler -> update());
    }

    private void update() {
        Optional<LayersViewModel.Card> card =
                model.card(context.studio().selected().get());
        if (card.isEmpty()) {
            // While its file does not parse there is no handler, but the editor must stay under the user's hands.
            form.setDisable(true);
            if (source == null || !source.editor().isBeingEdited()) {
                getItems().retainAll(List.of(matrix));
            }
            shown = null;
            return;
        }
        Handler handler = card.get().handler();
        FilePane pane = source == null ? new FilePane(context.studio(), "Selected", "") : source;
        source = pane;
        if (getItems().size() == 1) {
            getItems().add(Ui.split(Orientation.HORIZONTAL, 0.52, form, pane));
            setDividerPositions(0.48);
        }
        form.setDisable(false);
        form.show(card.get());
        pane.offer(Stream.concat(
                        Stream.of(handler.source().file()),
                        ScriptCall.of(handler, context.studio().places()).stream()
                                .map(ScriptCall::file)
                                .filter(context.studio().snapshot().get().scripts()::contains))
                .toList());
        if ((shown == null || !shown.standsAt(handler)) && !pane.editor().isBeingEdited()) {
            pane.open(handler.source().file(), handler.line());
        }
        shown = handler;
    }
}
