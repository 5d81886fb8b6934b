package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.report.diagram.Diagram;
import dev.hookstudio.report.diagram.Mark;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.Set;
import javafx.scene.Group;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;

/** A small lifecycle diagram for other screens, with one event lit. It fits its room, and takes no input. */
public final class LitDiagram extends Region {
    /** The events that a transcript holds. */
    private static final Set<String> EVENTS = Set.of(
            "SessionStart",
            "UserPromptSubmit",
            "UserPromptExpansion",
            "PreToolUse",
            "PostToolUse",
            "PostToolUseFailure",
            "SubagentStart",
            "SubagentStop",
            "Stop",
            "StopFailure",
            "PreCompact",
            "PostCompact");
    /** Too small to read at this size. */
    private static final Set<String> LEFT_OUT = Set.of("count", "pip-on", "pip-off");

    private final Diagram diagram;
    private final Group light = new Group();
    private final Group picture;
    private final Scale scale = new Scale();

    public LitDiagram(EffectiveConfig config) {
        diagram = Diagram.of(config, EVENTS);
        Group marks = Ui.styled(new Group(DiagramView.nodes(diagram.flow())), "diagram", "small");
        diagram.tiles().forEach(tile -> marks.getChildren().addAll(DiagramView.nodes(readable(tile.marks()))));
        picture = new Group(marks, light);
        picture.setManaged(false);
        picture.getTransforms().add(scale);
        scale.yProperty().bind(scale.xProperty());
        getChildren().add(picture);
        getStylesheets().add(Ui.resource(LitDiagram.class, "lifecycle.css"));
        setMinSize(0, 0);
        Ui.named(this, "Live diagram");
    }

    public void light(String event, Tone tone) {
        light.getChildren().clear();
        for (Diagram.Tile tile : diagram.tiles()) {
            if (tile.event().equals(event)) {
                light.getChildren().add(DiagramView.ring(tile.area(), "playback-light", Words.id(tone)));
            }
        }
        setAccessibleText("The session is at " + event);
    }

    @Override
    protected void layoutChildren() {
        scale.setX(Math.min(1, Math.min(getWidth() / diagram.width(), getHeight() / diagram.height())));
        picture.setLayoutX((getWidth() - diagram.width() * scale.getX()) / 2);
    }

    private static List<Mark> readable(List<Mark> marks) {
        return marks.stream().filter(mark -> !LEFT_OUT.contains(mark.style())).toList();
    }
}
