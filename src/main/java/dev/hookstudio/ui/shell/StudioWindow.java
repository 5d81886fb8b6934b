package dev.hookstudio.ui.shell;

import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.LoginShell;
import dev.hookstudio.text.InputException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX, and waits until the window is closed. */
public final class StudioWindow {
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private StudioWindow() {}

    public static void open(Places places, StudioHome home, boolean withProject, Path samples) {
        // Silences JavaFX's warning about running from the class path, which is intended here.
        JAVAFX_LOG.setLevel(Level.SEVERE);
        // JavaFX 21 leaves a changed node marked dirty if it does not paint it, and then ignores all changes around it.
        // It does not paint a region without area, such as a table's empty header, or a node that is covered
        // (JDK-8322619). With one region for each frame and no culling, it still repaints only what changed.
        System.getProperties().putIfAbsent("prism.dirtyregioncount", "1");
        System.getProperties().putIfAbsent("prism.occlusion.culling", "false");
        LoginShell.adoptItsPath();
        var closed = new CompletableFuture<Boolean>();
        try {
            Platform.startup(() -> {
                try {
                    var stage = new Stage();
                    stage.setOnHidden(event -> closed.complete(true));
                    new MainWindow(stage, places, home, samples).show(withProject);
                } catch (RuntimeException e) {
                    closed.completeExceptionally(e);
                }
            });
        } catch (UnsupportedOperationException e) {
            throw new InputException(
                    "The window cannot open: " + e.getMessage()
                            + ". It needs a display and GTK 3; see hook-studio --help for the commands.",
                    e);
        }
        closed.join();
    }
}
