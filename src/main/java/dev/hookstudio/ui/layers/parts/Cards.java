package dev.hookstudio.ui.layers.parts;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.lint.Finding;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseDragEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The cells and cards of the matrix, which look and respond the same for handlers and for permission rules. */
public final class Cards {
    public static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    public static final PseudoClass IDLE = PseudoClass.getPseudoClass("idle");
    private static final PseudoClass DROP = PseudoClass.getPseudoClass("drop");

    private Cards() {}

    public static VBox cell(Node... content) {
        return Ui.styled(new VBox(4, content), "matrix-cell");
    }

    public static Node addButton(String name, Runnable action) {
        return Ui.styled(Ui.iconButton(name, Feather.PLUS, action), "add");
    }

    /** Appends the icon of the most severe finding, if there is one. */
    public static void addWorst(Pane row, Stream<Finding> findings) {
        findings.map(Finding::severity)
                .min(Comparator.naturalOrder())
                .ifPresent(severity -> row.getChildren()
                        .add(Layouts.keepWidth(Tone.of(severity).label(""))));
    }

    /** Gives a card its accessible name, and a tooltip of the details followed by the findings. */
    public static void describe(Node card, String name, boolean idle, Stream<String> details, List<Finding> findings) {
        Stream<String> lines = Stream.concat(details, findings.stream().map(Finding::message));
        Tooltip.install(card, Ui.tooltip(lines.collect(joining("\n")).strip()));
        Ui.named(card, name).setAccessibleRole(AccessibleRole.BUTTON);
        card.pseudoClassStateChanged(IDLE, idle);
        card.setFocusTraversable(true);
    }

    public static void onInput(Node card, Runnable select, Runnable delete, Supplier<List<MenuItem>> menu) {
        card.setOnMousePressed(event -> {
            card.requestFocus();
            select.run();
        });
        card.setOnKeyPressed(event -> {
            switch (event.getCode()) {
                case ENTER, SPACE -> select.run();
                case DELETE -> delete.run();
                default -> {}
            }
        });
        card.setOnContextMenuRequested(event ->
                Menus.popup(menu.get()).show(card.getScene().getWindow(), event.getScreenX(), event.getScreenY()));
    }

    /** Highlights a cell while something that it accepts is dragged over it. */
    public static void showDropTarget(Node cell, Predicate<Node> accepts) {
        cell.setOnMouseDragEntered(
                event -> cell.pseudoClassStateChanged(DROP, accepts.test((Node) event.getGestureSource())));
        cell.setOnMouseDragExited(event -> cell.pseudoClassStateChanged(DROP, false));
    }

    public static boolean isCopy(MouseDragEvent drop) {
        return drop.isShortcutDown() || drop.isAltDown();
    }
}
