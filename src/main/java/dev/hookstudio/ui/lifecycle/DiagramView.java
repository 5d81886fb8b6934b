package dev.hookstudio.ui.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.report.diagram.Chart;
import dev.hookstudio.report.diagram.Diagram;
import dev.hookstudio.report.diagram.Mark;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.BoundingBox;
import javafx.scene.AccessibleRole;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.image.Image;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.SVGPath;
import javafx.scene.text.Text;
import javafx.scene.transform.Scale;

/** Draws the diagram's marks, and lets the mouse and the arrow keys choose an event. It fits its room until it is zoomed. */
final class DiagramView extends ScrollPane {
    private static final double MIN_ZOOM = 0.4;
    private static final double MAX_ZOOM = 3;
    private static final double ZOOM_STEP = 1.2;

    private final LifecycleViewModel model;
    private final PlaybackViewModel playback;
    private final Group picture = Ui.styled(new Group(), "diagram");
    private final Group rings = new Group();
    private final Scale scale = new Scale();
    private final Map<Diagram.Tile, Node> tiles = new LinkedHashMap<>();
    private boolean fitting = true;
    private int revealedFrame = -1;

    DiagramView(LifecycleViewModel model, PlaybackViewModel playback) {
        this.model = model;
        this.playback = playback;
        var zoomed = new Group(picture, rings);
        zoomed.getTransforms().add(scale);
        scale.yProperty().bind(scale.xProperty());
        rings.setMouseTransparent(true);
        setContent(new StackPane(new Group(zoomed)));
        setFitToWidth(true);
        setFitToHeight(true);
        setPannable(true);
        Ui.named(this, "Lifecycle diagram");
        layoutBoundsProperty().subscribe((old, now) -> refit());
        addEventFilter(ScrollEvent.SCROLL, event -> {
            if (event.isShortcutDown()) {
                zoom(Math.signum(event.getDeltaY()));
                event.consume();
            }
        });
        Listeners.watch(model.diagram, drawn -> Focus.keep(picture, () -> draw(drawn)));
        model.event.subscribe((old, now) -> {
            highlight();
            reveal(now.name());
            // Move the focus too, so that the arrow keys continue from the chosen event.
            if (Focus.isIn(picture)) {
                focus();
            }
        });
        playback.frame.subscribe((old, frame) -> {
            highlight();
            if (frame != null && frame.index() != revealedFrame) {
                revealedFrame = frame.index();
                reveal(frame.event());
            }
        });
    }

    /** Gives the focus to the chosen event, or to the first if that one is hidden. */
    void focus() {
        if (getScene() != null && getSkin() == null) {
            // A scroll pane's content cannot take the focus until CSS has created its skin.
            applyCss();
        }
        tiles.values().stream()
                .filter(Node::isFocusTraversable)
                .findFirst()
                .orElse(this)
                .requestFocus();
    }

    void zoom(double steps) {
        fitting = false;
        resize(scale.getX() * Math.pow(ZOOM_STEP, steps));
    }

    void fit() {
        fitting = true;
        refit();
    }

    /** The picture at twice its size, without the selection. */
    Image image() {
        var parameters = new SnapshotParameters();
        parameters.setTransform(new Scale(2, 2));
        parameters.setFill(Color.TRANSPARENT);
        return picture.snapshot(parameters, null);
    }

    private void refit() {
        Diagram diagram = model.diagram.get();
        if (fitting) {
            resize(Math.min(
                    (getWidth() - Layouts.GAP) / diagram.width(), (getHeight() - Layouts.GAP) / diagram.height()));
        }
    }

    private void resize(double factor) {
        scale.setX(Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, factor)));
    }

    private void draw(Diagram diagram) {
        picture.getChildren().setAll(nodes(diagram.backdrop()));
        tiles.clear();
        diagram.tiles().forEach(tile -> tiles.put(tile, button(tile)));
        picture.getChildren().addAll(tiles.values());
        refit();
        highlight();
    }

    private Node button(Diagram.Tile tile) {
        Group group = Ui.named(Ui.styled(new Group(nodes(tile.marks())), "event-tile"), "Event " + tile.event());
        group.setAccessibleRole(AccessibleRole.BUTTON);
        group.setAccessibleText(tile.summary());
        Tooltip.install(group, new Tooltip(tile.summary()));
        group.setUserData(tile);
        group.setOnMouseClicked(event -> choose(tile));
        group.setOnKeyPressed(event -> {
            if (event.getCode().isArrowKey()) {
                Focus.towards(event.getCode(), group, tiles.values())
                        .ifPresent(next -> choose((Diagram.Tile) next.getUserData()));
                event.consume();
            }
        });
        return group;
    }

    private void choose(Diagram.Tile tile) {
        model.event.set(Catalogue.get(tile.event()));
        requireNonNull(tiles.get(tile)).requestFocus();
    }

    private void highlight() {
        PlaybackViewModel.PlaybackFrame frame = playback.frame.get();
        String chosen = model.event.get().name();
        boolean hidden = tiles.keySet().stream().noneMatch(tile -> tile.event().equals(chosen));
        rings.getChildren().clear();
        tiles.forEach((tile, node) -> {
            // The diagram is one stop for Tab, and the arrow keys move within it.
            node.setFocusTraversable(hidden || tile.event().equals(chosen));
            if (tile.event().equals(chosen)) {
                rings.getChildren().add(ring(tile.area(), "selection-ring"));
            }
            if (frame != null && tile.event().equals(frame.event())) {
                rings.getChildren().add(ring(tile.area(), "playback-light", Words.id(frame.tone())));
            }
        });
    }

    private void reveal(String event) {
        tiles.keySet().stream().filter(tile -> tile.event().equals(event)).forEach(tile -> reveal(tile.area()));
    }

    private void reveal(Chart.Area area) {
        var bounds = new BoundingBox(area.x(), area.y(), area.width(), area.height());
        if (!fitting && !localToScene(getLayoutBounds()).contains(picture.localToScene(bounds))) {
            setHvalue(area.x() / (model.diagram.get().width() - area.width()));
            setVvalue(area.y() / (model.diagram.get().height() - area.height()));
        }
    }

    static Node ring(Chart.Area area, String... classes) {
        var ring = new Rectangle(area.x() - 3, area.y() - 3, area.width() + 6, area.height() + 6);
        ring.setArcWidth(20);
        ring.setArcHeight(20);
        return Ui.styled(ring, classes);
    }

    static List<Node> nodes(List<Mark> marks) {
        return marks.stream().map(mark -> Ui.styled(node(mark), mark.style())).toList();
    }

    private static Node node(Mark mark) {
        if (mark instanceof Mark.Caption caption) {
            var text = new Text(caption.x(), caption.y(), caption.text());
            if (caption.centred()) {
                text.translateXProperty().bind(text.layoutBoundsProperty().map(bounds -> -bounds.getWidth() / 2));
            }
            return text;
        }
        var figure = new SVGPath();
        figure.setContent(((Mark.Figure) mark).path());
        return figure;
    }
}
