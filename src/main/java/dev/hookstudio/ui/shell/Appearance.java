package dev.hookstudio.ui.shell;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.text.Json;
import dev.hookstudio.ui.BackgroundJobs;
import java.util.List;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.stage.Stage;

/** The theme, and the window's size and place, remembered between runs. */
final class Appearance {
    private final Stage stage;
    private final Preferences preferences;
    private final BackgroundJobs work;
    private volatile boolean dark;

    Appearance(Stage stage, Preferences preferences, BackgroundJobs work) {
        this.work = work;
        this.stage = stage;
        this.preferences = preferences;
    }

    /** Reads the preferences on the UI thread, because the window cannot be shown before its size is known. */
    void restore() {
        Rectangle2D screen = javafx.stage.Screen.getPrimary().getVisualBounds();
        stage.setMinWidth(Math.min(1100, screen.getWidth()));
        stage.setMinHeight(Math.min(600, screen.getHeight()));
        apply();
        JsonNode window = preferences.get("window");
        Runnable resize = () -> {
            stage.setWidth(Math.min(screen.getWidth(), window.path("width").asDouble(1280)));
            stage.setHeight(Math.min(screen.getHeight(), window.path("height").asDouble(800)));
        };
        resize.run();
        if (!window.path("maximized").asBoolean()) {
            // Under some window managers JavaFX 21 drops a size that was set before showing (JDK-8316423).
            stage.setOnShown(event -> Platform.runLater(resize));
        }
        double x = window.path("x").asDouble();
        double y = window.path("y").asDouble();
        // The screen that it was last on may be gone.
        if (window.has("x")
                && !javafx.stage.Screen.getScreensForRectangle(x, y, 200, 50).isEmpty()) {
            stage.setX(x);
            stage.setY(y);
        }
        stage.setMaximized(window.path("maximized").asBoolean());
        if (preferences.get("theme").asText().equals("dark")) {
            dark = true;
            apply();
        }
    }

    /** The action runs afterwards, even if nothing could be stored. */
    void remember(Runnable then) {
        JsonNode window = Json.object()
                .put("x", (int) stage.getX())
                .put("y", (int) stage.getY())
                .put("width", (int) stage.getWidth())
                .put("height", (int) stage.getHeight())
                .put("maximized", stage.isMaximized());
        BackgroundJobs.Task<JsonNode> store = () -> {
            preferences.set("window", window);
            return window;
        };
        work.start("", store, stored -> {}, then);
    }

    void toggleTheme() {
        dark = !dark;
        apply();
        work.start(this::storeTheme, stored -> {});
    }

    /** Reads the theme when it runs, so the latest choice is stored whichever job runs last. */
    private synchronized JsonNode storeTheme() {
        JsonNode theme = TextNode.valueOf(dark ? "dark" : "light");
        preferences.set("theme", theme);
        return theme;
    }

    private void apply() {
        Application.setUserAgentStylesheet((dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
        List<String> classes = stage.getScene().getRoot().getStyleClass();
        classes.remove("dark");
        if (dark) {
            classes.add("dark");
        }
    }
}
