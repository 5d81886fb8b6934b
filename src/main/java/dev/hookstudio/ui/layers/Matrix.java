package dev.hookstudio.ui.layers;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.Fault;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.add.AddHookDialog;
import dev.hookstudio.ui.layers.hooks.HandlerActions;
import dev.hookstudio.ui.layers.hooks.HookCard;
import dev.hookstudio.ui.layers.hooks.HooksViewModel;
import dev.hookstudio.ui.layers.parts.Cards;
import dev.hookstudio.ui.layers.parts.LayerColumn;
import dev.hookstudio.ui.layers.permissions.RulesLine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Events as rows, the six layers as columns, handlers as cards. Permission rules have one line. */
final class Matrix extends BorderPane {

    private final Context context;
    private final HooksViewModel model;
    private final HandlerActions actions;
    private final RulesLine rulesLine;
    private final GridPane header = new GridPane();
    private final GridPane body = new GridPane();
    private final ScrollPane scroll = Layouts.keepScrollPosition(Layouts.scroll(body));
    private final Map<Node, HooksViewModel.MatrixCard> cards = new LinkedHashMap<>();
    private @Nullable Handler dragged;

    Matrix(Context context, HooksViewModel model, RulesLine rulesLine, HandlerActions actions) {
        this.context = context;
        this.model = model;
        this.actions = actions;
        this.rulesLine = rulesLine;
        header.maxWidthProperty()
                .bind(Bindings.createDoubleBinding(
                        () -> scroll.equals(getCenter()) ? body.getWidth() : getWidth(),
                        body.widthProperty(),
                        widthProperty(),
                        centerProperty()));
        setTop(Ui.styled(header, "top-bar"));
        setMinSize(0, 0);
        Listeners.onChange(
                List.of(context.studio().snapshot(), model.filter.text, model.filter.showUnused), this::rebuild);
        Listeners.onChange(List.of(context.studio().selection().changes()), () -> {
            highlight();
            Platform.runLater(this::revealSelected);
        });
        // A drag can end outside any cell, so forget it at the next press.
        addEventFilter(MouseEvent.MOUSE_PRESSED, event -> dragged = null);
        // The scroll pane would take the focus from the card that was pressed.
        body.setOnMousePressed(MouseEvent::consume);
        body.addEventHandler(KeyEvent.KEY_PRESSED, this::followArrow);
        build();
    }

    /** Gives the focus to the selected card, or else to the first. */
    void focus() {
        if (getScene() != null) {
            applyCss();
        }
        selectedNode()
                .or(() -> cards.keySet().stream().findFirst())
                .orElse(this)
                .requestFocus();
    }

    private Optional<Node> selectedNode() {
        return cards.entrySet().stream()
                .filter(card -> model.isSelected(card.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private void followArrow(KeyEvent press) {
        if (press.getCode().isArrowKey() && press.getTarget() instanceof Node from) {
            Focus.towards(press.getCode(), from, allCards()).ifPresent(next -> {
                next.requestFocus();
                reveal(next);
                press.consume();
            });
        }
    }

    /** The cards, row by row. */
    private List<Node> allCards() {
        return body.lookupAll("*").stream()
                .filter(node -> node.isFocusTraversable() && !(node instanceof Control))
                .toList();
    }

    private void revealSelected() {
        selectedNode().filter(node -> getScene() != null).ifPresent(this::reveal);
    }

    private void reveal(Node node) {
        Layouts.layOutWindowOf(this);
        Bounds card = body.sceneToLocal(node.localToScene(node.getLayoutBounds()));
        double view = scroll.getViewportBounds().getHeight();
        double range = body.getHeight() - view;
        if (range > 0) {
            double top = Math.max(scroll.getVvalue() * range, card.getMaxY() + Layouts.GAP - view);
            scroll.setVvalue(Math.min(card.getMinY() - Layouts.GAP, top) / range);
        }
    }

    private void rebuild() {
        Node focused = getScene() == null ? null : getScene().getFocusOwner();
        boolean onSelected = focused != null && focused.getPseudoClassStates().contains(Cards.CHOSEN);
        boolean hidden = selectedNode().isEmpty();
        List<Node> before = focused != null && Focus.isIn(body) ? allCards() : List.of();
        Focus.keep(this, this::build);
        int place = before.isEmpty() ? -1 : before.indexOf(focused);
        List<Node> after = place < 0 ? List.of() : allCards();
        if ((onSelected || (hidden && place >= 0)) && selectedNode().isPresent()) {
            // The selected card may be new, or have another name by now.
            focus();
        } else if (!after.isEmpty() && !after.contains(getScene().getFocusOwner())) {
            // The focused card was removed, so focus its neighbour.
            after.get(Math.min(place, after.size() - 1)).requestFocus();
        } else if (onSelected) {
            focus();
        }
        if (hidden) {
            Platform.runLater(this::revealSelected);
        }
    }

    private void build() {
        cards.clear();
        body.getChildren().clear();
        header.getChildren().clear();
        List<ColumnConstraints> widths =
                ColumnWidths.of(context.studio().snapshot().get());
        header.getColumnConstraints().setAll(widths);
        body.getColumnConstraints().setAll(widths);
        header.add(Cards.cell(new VBox(Ui.label("Event", "strong"), Ui.note("when a hook runs"))), 0, 0);
        Stream.of(LayerColumn.values()).forEach(column -> header.add(heading(column), column.ordinal() + 1, 0));
        List<HooksViewModel.EventRow> rows = model.rows();
        rulesLine.addTo(body);
        for (HooksViewModel.EventRow row : rows) {
            int i = body.getRowCount();
            Optional<EventSpec> spec = Catalogue.find(row.event());
            Label name = Ui.label(row.event(), "strong");
            name.setTooltip(Ui.tooltip(spec.map(EventSpec::when).orElse(row.event())));
            long active =
                    row.cards().stream().filter(card -> card.idle().isEmpty()).count();
            Label count = spec.isEmpty() ? Tone.UNKNOWN.label("not an event") : Ui.muted(active + " active");
            body.add(Cards.cell(name, count), 0, i);
            for (LayerColumn column : LayerColumn.values()) {
                body.add(cell(row, column), column.ordinal() + 1, i);
            }
        }
        boolean filtered = !model.filter.text.get().isBlank();
        if (rows.isEmpty() && !filtered) {
            Runnable addHook = () -> context.navigator().addHook("", "");
            Button add = Ui.button("Add your first hook", Feather.PLUS, addHook, Styles.ACCENT);
            String explanation = "A hook runs a script of yours at a set moment, such as before each command.";
            body.add(Layouts.empty("No hooks yet", explanation, add), 0, body.getRowCount(), GridPane.REMAINING, 1);
        }
        Node noMatch = Layouts.empty(
                "Nothing matches the filter", "It looks at rules, events, matchers, commands and layers.");
        setCenter(body.getChildren().isEmpty() ? noMatch : scroll);
        highlight();
    }

    private Node heading(LayerColumn column) {
        Studio studio = context.studio();
        List<HookFile> files = column.files(studio.config());
        boolean unsaved = files.stream().anyMatch(file -> studio.drafts().has(file.path()));
        Label title = Ui.label(column.title() + (unsaved ? " *" : ""), "strong");
        title.setTooltip(Ui.tooltip(files.stream()
                .limit(12)
                .map(file -> studio.places().show(file.path()))
                .collect(joining("\n", "", column == LayerColumn.MANAGED ? "\n" + Configuration.UNSEEN_POLICY : ""))));
        VBox cell = Cards.cell(new VBox(title, Ui.note(column.audience())));
        for (HookFile file : files) {
            file.faults().stream()
                    .filter(fault -> fault.kind() != Fault.Cause.UNKNOWN_EVENT)
                    .findFirst()
                    .ifPresent(fault ->
                            cell.getChildren().addAll(faultButton(file, fault), Ui.note(fault.consequence() + ".")));
        }
        return cell;
    }

    private Button faultButton(HookFile file, Fault fault) {
        var lines = new Lines(file.text());
        int start = fault.span().start();
        Runnable open = () -> context.navigator().openSource(file.path(), lines.line(start));
        Button button =
                Ui.button("Fault at " + lines.place(start), Feather.SLASH, open, Styles.DANGER, Styles.BUTTON_OUTLINED);
        return Ui.withTooltip(button, fault.message());
    }

    private Node cell(HooksViewModel.EventRow row, LayerColumn column) {
        VBox cell = Cards.cell(row.cards().stream()
                .filter(card -> LayerColumn.of(card.handler().source()) == column)
                .map(this::card)
                .toArray(Node[]::new));
        cell.setId(row.event() + "-" + Words.id(column));
        Optional<Source> target = column.targets(context.studio()).stream().findFirst();
        if (cell.getChildren().isEmpty()
                && target.isPresent()
                && Catalogue.find(row.event()).isPresent()) {
            String action = "Add " + row.event() + " hook to " + column.title();
            cell.getChildren()
                    .add(Cards.addButton(action, () -> new AddHookDialog(context).show(row.event(), "", target.get())));
        }
        Cards.showDropTarget(cell, source -> dragged != null);
        cell.setOnMouseDragReleased(event -> {
            Handler handler = dragged;
            if (handler != null
                    && LayerColumn.of(handler.source()) == column
                    && handler.event().equals(row.event())) {
                Bounds origin = ((Node) event.getGestureSource()).getBoundsInParent();
                if (event.getY() < origin.getMinY() || event.getY() > origin.getMaxY()) {
                    model.reorder(handler, event.getY() < origin.getMinY() ? -1 : 1);
                }
            } else if (handler != null) {
                actions.drop(handler, column, row.event(), Cards.isCopy(event));
            }
            dragged = null;
        });
        return cell;
    }

    private Node card(HooksViewModel.MatrixCard card) {
        Handler handler = card.handler();
        Node node = HookCard.of(card);
        Runnable delete = card.parked() == null ? () -> model.delete(handler) : () -> {};
        Cards.onInput(node, () -> context.studio().selection().select(handler), delete, () -> actions.menu(card));
        node.setOnDragDetected(event -> {
            dragged = card.parked() == null ? handler : null;
            node.startFullDrag();
        });
        cards.put(node, card);
        return node;
    }

    private void highlight() {

        cards.forEach((node, card) -> node.pseudoClassStateChanged(Cards.CHOSEN, model.isSelected(card)));
    }
}
