package dev.hookstudio.ui.common.widgets;

import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;

/** Arranges widgets on an 8 px grid. */
public final class Layouts {
    public static final int GAP = 8;

    private Layouts() {}

    public static HBox row(Node... children) {
        var row = new HBox(GAP, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** A toolbar. */
    public static HBox bar(Node... children) {
        return Ui.styled(row(children), "tool-row");
    }

    /** A thin strip above or below a pane. */
    public static HBox paneBar(Node... children) {
        return Ui.styled(row(children), "pane-bar");
    }

    public static VBox column(Node... children) {
        return new VBox(GAP, children);
    }

    public static Region spacer() {
        return grow(new Region());
    }

    public static <T extends Node> T grow(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        GridPane.setHgrow(node, Priority.ALWAYS);
        return node;
    }

    /** Keeps a control from being squeezed. */
    public static <T extends Region> T keepWidth(T region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    /** For a control whose label changes. A label that is too long ends in an ellipsis. */
    public static <T extends Region> T fixWidth(T region, double width) {
        region.setPrefWidth(width);
        region.setMinWidth(width / 2);
        return region;
    }

    public static ScrollPane scroll(Node content) {
        var scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        return scroll;
    }

    /** Keeps the content still when the pane is resized. JavaFX stores the scroll position as a fraction, so it would slide. */
    public static ScrollPane keepScrollPosition(ScrollPane scroll) {
        scroll.viewportBoundsProperty().subscribe((old, now) -> {
            double height = scroll.getContent().getLayoutBounds().getHeight();
            if (old.getHeight() != now.getHeight() && height > now.getHeight()) {
                scroll.setVvalue(Math.min(
                        1, scroll.getVvalue() * Math.max(0, height - old.getHeight()) / (height - now.getHeight())));
            }
        });
        return scroll;
    }

    public static SplitPane split(Orientation orientation, double position, Node first, Node second) {
        var split = new SplitPane(first, second);
        split.setOrientation(orientation);
        split.setDividerPositions(position);
        return split;
    }

    /** Says what belongs in an empty pane, and offers the next step. */
    public static VBox empty(String title, String explanation, Node... actions) {
        Label text = Ui.text(explanation, "muted");
        text.setTextAlignment(TextAlignment.CENTER);
        text.setAlignment(Pos.CENTER);
        text.setMaxWidth(460);
        HBox buttons = row(actions);
        buttons.setAlignment(Pos.CENTER);
        VBox box = Ui.styled(column(Ui.text(title, "strong"), text, buttons), "padded");
        box.setAlignment(Pos.CENTER);
        return box;
    }

    /** Forces a layout pass, because a node that was just added has no size and cannot be scrolled to. */
    public static void layOutWindowOf(Node node) {
        if (node.getScene() != null) {
            node.getScene().getRoot().applyCss();
            node.getScene().getRoot().layout();
        }
    }

    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }
}
