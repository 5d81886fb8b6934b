package dev.hookstudio.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file that may hold hooks.
 *
 * @param owner the name of its plugin, agent or skill; empty for settings
 */
public record Source(
        Layer layer, Path file, String owner, @Nullable Plugin plugin) {
    /**
     * A plugin, whose id is {@code name@marketplace}.
     *
     * @param name the one in its manifest, which its skills and agents carry
     * @param installed false if it came from {@code --plugin-dir} or a skills folder
     * @param onByDefault whether it runs when no layer names it
     * @param options the values that the settings give it
     */
    public record Plugin(
            String id,
            String name,
            Path root,
            Path data,
            boolean installed,
            boolean onByDefault,
            Map<String, String> options) {}

    public static Source settings(Layer layer, Path file) {
        return new Source(layer, file, "", null);
    }

    /** The path variables that Claude Code sets for this file's handlers. */
    public Map<String, String> placeholders(Places places) {
        String project = places.project().toString();
        return plugin == null
                ? skillFolder()
                        .map(folder -> Map.of("CLAUDE_PROJECT_DIR", project, "CLAUDE_PLUGIN_ROOT", folder.toString()))
                        .orElse(Map.of("CLAUDE_PROJECT_DIR", project))
                : Map.of(
                        "CLAUDE_PROJECT_DIR",
                        project,
                        "CLAUDE_PLUGIN_ROOT",
                        plugin.root().toString(),
                        "CLAUDE_PLUGIN_DATA",
                        plugin.data().toString());
    }

    /** Empty unless this is a skill with a folder of its own, which a command file lacks. */
    public Optional<Path> skillFolder() {
        return layer == Layer.SKILL && file.endsWith("SKILL.md")
                ? Optional.ofNullable(file.getParent())
                : Optional.empty();
    }

    /** The names by which a skill is invoked. A plugin's answers to its folder's name as well as to its own. */
    public List<String> skillNames() {
        return plugin == null || skillFolder().isEmpty()
                ? List.of(owner)
                : List.of(
                        owner, plugin.name() + ":" + skillFolder().orElseThrow().getFileName());
    }

    public String title() {
        return owner.isEmpty() ? layer.title() : layer.title() + " " + owner;
    }
}
