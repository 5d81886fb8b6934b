package dev.hookstudio.ui.common.trace;

import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The output of handlers that still run. */
public final class LiveOutput extends VBox {
    private final Label title = Ui.text("", "verdict");
    private final OutputView output = new OutputView();
    private @Nullable Invocation shown;

    public LiveOutput() {
        getChildren().addAll(Tone.NONE.banner(title), Layouts.grow(output));
    }

    /** Shows the one that has written the most. There must be at least one. */
    public void show(List<Invocation> running) {
        Invocation most = Collections.max(
                running,
                Comparator.comparingLong(
                        one -> one.stdout().total() + one.stderr().total()));
        String more = running.size() > 1 ? " and " + (running.size() - 1) + " more" : "";
        title.setText(Words.printable("Running " + most.handler().mention() + more + "…"));
        output.show(most.stdout().text(), most.stderr().text(), "", "No output yet.", most.equals(shown));
        shown = most;
    }
}
