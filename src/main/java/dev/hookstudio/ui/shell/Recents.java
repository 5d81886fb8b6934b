package dev.hookstudio.ui.shell;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The projects opened last, each with the folders that it was opened with. */
record Recents(Preferences preferences) {
    private static final int KEPT = 8;

    List<Places> list() {
        return preferences
                .get("recent")
                .valueStream()
                .map(Recents::places)
                .filter(places -> Files.isDirectory(places.project()))
                .toList();
    }

    /** Returns the updated list. */
    List<Places> add(Places opened) {
        ArrayNode entries = Json.array();
        Stream.concat(
                        Stream.of(opened),
                        list().stream().filter(places -> !places.project().equals(opened.project())))
                .limit(KEPT)
                .forEach(places -> entries.addObject()
                        .put("project", places.project().toString())
                        .put("home", places.home().toString())
                        .put("configDir", places.configDir().toString())
                        .put("managedDir", places.managedDir().toString())
                        .set("pluginDirs", texts(places.pluginDirs())));
        preferences.set("recent", entries);
        return list();
    }

    private static Places places(JsonNode entry) {
        List<Path> plugins =
                Json.texts(entry.path("pluginDirs")).stream().map(Path::of).toList();
        return new Places(
                path(entry, "project"),
                path(entry, "home"),
                path(entry, "configDir"),
                path(entry, "managedDir"),
                plugins);
    }

    private static Path path(JsonNode entry, String key) {
        return Path.of(entry.path(key).asText());
    }

    private static JsonNode texts(List<Path> paths) {
        return Json.array(paths.stream().map(Path::toString).toList());
    }
}
