package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

public final class LifecycleScreen implements Screen {
    public LifecycleScreen(Context context) {}

    @Override
    public Node view() {
        return new Pane();
    }
}
