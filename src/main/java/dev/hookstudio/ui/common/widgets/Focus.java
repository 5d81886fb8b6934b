package dev.hookstudio.ui.common.widgets;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** Finds, moves and preserves the keyboard focus. */
public final class Focus {
    private static final Map<KeyCode, Point2D> ARROWS = Map.of(
            KeyCode.LEFT, new Point2D(-1, 0),
            KeyCode.RIGHT, new Point2D(1, 0),
            KeyCode.UP, new Point2D(0, -1),
            KeyCode.DOWN, new Point2D(0, 1));

    private Focus() {}

    /** {@link Node#isFocusWithin} will not do: it counts a table's current row even while the user types elsewhere. */
    public static boolean isIn(@Nullable Node part) {
        return part != null
                && part.getScene() != null
                && Stream.iterate(part.getScene().getFocusOwner(), Objects::nonNull, Node::getParent)
                        .anyMatch(part::equals);
    }

    /** The nearest node in the direction of an arrow key. Nodes straight ahead are preferred. */
    public static Optional<Node> towards(KeyCode key, Node from, Collection<Node> nodes) {
        Point2D direction = ARROWS.getOrDefault(key, Point2D.ZERO);
        Function<Node, Point2D> offset = node -> centre(node).subtract(centre(from));
        return nodes.stream()
                .filter(node -> offset.apply(node).dotProduct(direction) > 1)
                .min(Comparator.comparing(offset.andThen(way -> way.dotProduct(direction)
                        + 3 * way.crossProduct(direction).magnitude())));
    }

    /** Replaces a pane's children. If one of them had the focus, the new one with the same id gets it. */
    public static void replaceChildren(Pane pane, Node... children) {
        keep(pane, () -> pane.getChildren().setAll(children));
    }

    /** Rebuilds part of the window. If the focus was in it, the new control with the same id gets it. */
    public static void keep(Parent part, Runnable rebuild) {
        Node focused = part.getScene() == null ? null : part.getScene().getFocusOwner();
        String id = focused == null ? null : focused.getId();
        int nth = id == null ? -1 : withId(part, id).indexOf(focused);
        rebuild.run();
        if (id != null && nth >= 0) {
            part.applyCss();
            withId(part, id).stream()
                    .limit(nth + 1L)
                    .reduce((earlier, later) -> later)
                    .ifPresent(Node::requestFocus);
        }
    }

    private static List<Node> withId(Node node, String id) {
        Stream<Node> children =
                node instanceof Parent parent ? parent.getChildrenUnmodifiable().stream() : Stream.empty();
        return id.equals(node.getId())
                ? List.of(node)
                : children.flatMap(child -> withId(child, id).stream()).toList();
    }

    private static Point2D centre(Node node) {
        Bounds bounds = node.localToScene(node.getLayoutBounds());
        return new Point2D(bounds.getCenterX(), bounds.getCenterY());
    }
}
