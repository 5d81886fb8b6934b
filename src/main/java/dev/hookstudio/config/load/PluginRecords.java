package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the JSON files that list plugins, each once. What cannot be read becomes a warning. */
final class PluginRecords {
    private final FileView view;
    private final Map<Path, String> unread;
    private final Map<Path, Optional<Document>> parsed = new HashMap<>();

    PluginRecords(FileView view, Map<Path, String> unread) {
        this.view = view;
        this.unread = unread;
    }

    /** Where Claude Code keeps plugins. */
    Path home() {
        return view.places().configDir().resolve("plugins");
    }

    Optional<Path> path(Path base, JsonNode text) {
        try {
            return text.isTextual() ? Optional.of(base.resolve(text.asText()).normalize()) : Optional.empty();
        } catch (InvalidPathException e) {
            unread.put(base, "A plugin is left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    static Stream<JsonNode> oneOrMore(JsonNode value) {
        return value.isArray() ? value.valueStream() : Stream.of(value);
    }

    JsonNode json(Path file) {
        return document(file).map(document -> document.root().value()).orElse(MissingNode.getInstance());
    }

    Optional<Document> document(Path file) {
        return parsed.computeIfAbsent(file, key -> {
            try {
                return view.readStrictly(file).map(text -> Documents.parse(file, text));
            } catch (InputException e) {
                unread.put(file, "Plugins may be missing: " + e.getMessage());
                return Optional.empty();
            }
        });
    }
}
