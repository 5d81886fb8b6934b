package dev.hookstudio.ui.layers;

import dev.hookstudio.model.Handler;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.hooks.HandlerActions;
import dev.hookstudio.ui.layers.hooks.HandlerForm;
import dev.hookstudio.ui.layers.hooks.HooksViewModel;
import dev.hookstudio.ui.layers.parts.Cards;
import dev.hookstudio.ui.layers.permissions.RulesLine;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;

/** The matrix, with the selected card's form below it, beside its script or else its source. */
final class MatrixMode extends SplitPane {
    private final Context context;
    private final Studio studio;
    private final HooksViewModel model;
    private final HandlerActions actions;
    private final Matrix matrix;
    private final BorderPane form = new BorderPane();
    /** Scripts that the user has left for another file. Selecting their handler does not bring them back. */
    private final Set<Path> leftScripts = new HashSet<>();
    /** A handler that was just added has no known script until the next snapshot. */
    private boolean awaitsScript;

    private @Nullable FilePane source;
    private @Nullable SplitPane details;
    private @Nullable HandlerForm handlerForm;

    MatrixMode(Context context, HooksViewModel model, RulesLine rules) {
        this.context = context;
        this.studio = context.studio();
        this.model = model;
        this.actions = new HandlerActions(context, model);
        this.matrix = new Matrix(context, model, rules, actions);

        form.setMinSize(0, 0);
        setOrientation(Orientation.VERTICAL);
        Node hint = Layouts.paneBar(
                Ui.muted("Select a card to edit it. Drag it to another cell to move it, with Ctrl to copy."));
        matrix.setBottom(hint);
        getItems().subscribe(() -> Layouts.show(hint, getItems().size() == 1));
        getItems().add(matrix);
        matrix.addEventHandler(KeyEvent.KEY_PRESSED, this::enterForm);
        form.addEventHandler(KeyEvent.KEY_PRESSED, press -> {
            if (press.getCode() == KeyCode.ESCAPE) {
                matrix.focus();
            }
        });
        Listeners.watch(studio.selection().changes(), pick -> picked());
        Listeners.watch(List.of(studio.selection().handler(), studio.snapshot()), this::followSelected);
    }

    void focus() {
        // A split pane's items cannot take the focus until CSS has created its skin.
        applyCss();
        matrix.focus();
    }

    /** The card has seen the key first, and is selected by now. */
    private void enterForm(KeyEvent press) {
        boolean onCard = press.getTarget() instanceof Node target
                && target.getPseudoClassStates().contains(Cards.CHOSEN);
        if (press.getCode() == KeyCode.ENTER && onCard && handlerForm != null) {
            Layouts.layOutWindowOf(this);
            handlerForm.focus();
        }
    }

    private void picked() {
        Handler handler = studio.selection().handler().get();
        if (handler == null) {
            return;
        }
        if (handlerForm == null) {
            handlerForm = new HandlerForm(context, model, actions);
        }
        FilePane pane = showBesideSource(handlerForm);
        List<Path> files = files(handler);
        boolean typing = pane.editor().isBeingEdited();
        Path file = files.stream()
                .skip(1)
                .filter(script -> !leftScripts.contains(script))
                .findFirst()
                .orElse(files.get(0));
        awaitsScript = !studio.isFresh();
        pane.offer(files);
        if (!typing) {
            if (file.equals(files.get(0))) {
                pane.open(file, handler.line());
            } else {
                pane.show(file);
            }
        }
    }

    private FilePane showBesideSource(Node shown) {
        FilePane pane = source();
        form.setCenter(shown);
        if (getItems().size() == 1) {
            getItems().add(details);
            setDividerPositions(0.42);
        }
        return pane;
    }

    private void followSelected() {
        Handler handler = studio.selection().handler().get();
        if (source != null && handler != null && studio.isFresh()) {
            source.offer(files(handler));
            if (awaitsScript) {
                picked();
            }
        }
        boolean nothing = handler == null;
        // Typing in the source can remove the selected card, but the editor must stay open.
        if (source != null && nothing && !source.editor().isBeingEdited()) {
            getItems().retainAll(List.of(matrix));
        }
        form.setDisable(nothing);
    }

    private FilePane source() {
        if (source == null) {
            source = new FilePane(studio, "Selected", "");
            source.onChosen((left, chosen) -> {
                leftScripts.add(left);
                leftScripts.remove(chosen);
            });
            details = Layouts.split(Orientation.HORIZONTAL, 0.52, form, source);
        }
        return source;
    }

    private List<Path> files(Handler handler) {
        return Stream.concat(Stream.of(handler.source().file()), studio.snapshot().get().calledBy(handler).stream())
                .toList();
    }
}
