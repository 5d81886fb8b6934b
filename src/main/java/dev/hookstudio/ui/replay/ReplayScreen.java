package dev.hookstudio.ui.replay;

import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

public final class ReplayScreen implements Screen {
    public ReplayScreen(Context context) {}

    @Override
    public Node view() {
        return new Pane();
    }

    public void open(Path recording) {}
}
