package dev.hookstudio.model;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that may hold hooks.
 *
 * @param owner the name of its plugin, agent or skill; empty for settings
 */
public record Source(
        Layer layer, Path file, String owner, @Nullable Plugin plugin) {
    /** A plugin's id is {@code name@marketplace}. It is installed unless it came from {@code --plugin-dir}. */
    public record Plugin(String id, Path root, Path data, boolean installed) {}

    public static Source settings(Layer layer, Path file) {
        return new Source(layer, file, "", null);
    }

    public String title() {
        return owner.isEmpty() ? layer.title() : layer.title() + " " + owner;
    }
}
