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
        // JavaFX's repainting of only what changed can miss a table, which then keeps showing its placeholder.
        System.getProperties().putIfAbsent("prism.dirtyopts", "false");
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
