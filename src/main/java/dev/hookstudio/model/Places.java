package dev.hookstudio.model;

import java.nio.file.Path;
import java.util.List;

/**
 * The folders from which the layers are read. All are absolute.
 *
 * @param configDir {@code ~/.claude}, or what {@code CLAUDE_CONFIG_DIR} puts in its place
 * @param ownPlugin whether a project that is itself a plugin is loaded as one, which a session does not do
 */
public record Places(
        Path project, Path home, Path configDir, Path managedDir, List<Path> pluginDirs, boolean ownPlugin) {
    public static final String SERVER_POLICY = "remote-settings.json";

    public Places(Path project, Path home, Path configDir, Path managedDir, List<Path> pluginDirs) {
        this(project, home, configDir, managedDir, pluginDirs, false);
    }

    public static Places of(Path project, Path home, Path managedDir) {
        return new Places(project, home, home.resolve(".claude"), managedDir, List.of());
    }

    public Places withProject(Path other) {
        return new Places(other, home, configDir, managedDir, pluginDirs, ownPlugin);
    }

    public Places withOwnPlugin() {
        return new Places(project, home, configDir, managedDir, pluginDirs, true);
    }

    /** The main file of one of the four settings layers. */
    public Path settings(Layer layer) {
        return switch (layer) {
            case MANAGED -> managedDir.resolve("managed-settings.json");
            case LOCAL -> project.resolve(".claude/settings.local.json");
            case PROJECT -> project.resolve(".claude/settings.json");
            case USER -> configDir.resolve("settings.json");
            default -> throw new IllegalArgumentException(layer + " has no settings file");
        };
    }

    /** Claude Code's copy of the policy that an organisation's server delivers. */
    public Path serverPolicy() {
        return configDir.resolve(SERVER_POLICY);
    }

    /** The studio's folder in the project, for files that a team shares. */
    public Path studioDir() {
        return project.resolve(".hook-studio");
    }

    /** Where Claude Code keeps this project's transcripts. */
    public Path transcripts() {
        return configDir.resolve("projects").resolve(transcriptsName(project.toString()));
    }

    /** Replaces each UTF-16 unit but ASCII letters and digits with a dash, so an emoji gives two. */
    public static String transcriptsName(String folder) {
        var name = new StringBuilder();
        folder.chars().forEach(unit -> name.append(unit < 128 && Character.isLetterOrDigit(unit) ? (char) unit : '-'));
        return name.toString();
    }

    /** A short path for display, relative to the project or to {@code ~}. */
    public String show(Path file) {
        if (file.startsWith(project) && !file.equals(project)) {
            return project.relativize(file).toString();
        }
        if (file.startsWith(managedDir) && !managedDir.startsWith("/etc")) {
            return "<managed>/" + managedDir.relativize(file);
        }
        return file.startsWith(home) ? "~/" + home.relativize(file) : file.toString();
    }

    /** The inverse of {@link #show}. */
    public Path fromShown(String name) {
        if (name.startsWith("<managed>/")) {
            return managedDir.resolve(name.substring("<managed>/".length()));
        }
        return name.startsWith("~/") ? home.resolve(name.substring(2)) : project.resolve(name);
    }
}
