package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.Optional;

/** Finds what marketplaces say about their plugins. A plugin's id is {@code name@marketplace}. */
final class Marketplaces {
    private static final String LISTING = ".claude-plugin/marketplace.json";

    /** A plugin's entry in its marketplace's file. */
    record MarketplaceEntry(Path file, Document document, Pointer pointer) {
        JsonNode value() {
            return document.valueAt(pointer);
        }
    }

    private final FileView view;
    private final Switches switches;
    private final PluginRecords records;

    Marketplaces(FileView view, Switches switches, PluginRecords records) {
        this.view = view;
        this.switches = switches;
        this.records = records;
    }

    /** The plugin's folder, if its marketplace is on this machine. It then runs from there, installed or not. */
    Optional<Path> folderOf(String id) {
        return localListing(id)
                .flatMap(listing -> entry(id).flatMap(entry -> {
                    Path root = listing.resolveSibling("..").normalize();
                    JsonNode source = entry.value().path("source");
                    JsonNode pluginRoot = entry.document().valueAt(Pointer.of("metadata", "pluginRoot"));
                    return records.path(
                            source.asText().startsWith("./")
                                    ? root
                                    : records.path(root, pluginRoot).orElse(root),
                            source);
                }));
    }

    Optional<MarketplaceEntry> entry(String id) {
        return localListing(id)
                .or(() -> records.path(records.home(), marketplace(id).path("installLocation"))
                        // A marketplace that was given as a URL is kept as that one file.
                        .map(location -> view.isFile(location) ? location : location.resolve(LISTING)))
                .flatMap(file -> records.document(file)
                        .flatMap(document -> entryNamed(id.replaceFirst("@.*", ""), file, document)));
    }

    /** One that only the settings name is added by a session once the folder is trusted. */
    private JsonNode marketplace(String id) {
        String name = id.substring(id.indexOf('@') + 1);
        JsonNode known =
                records.json(records.home().resolve("known_marketplaces.json")).path(name);
        return known.isObject() ? known : switches.marketplace(name);
    }

    private Optional<Path> localListing(String id) {
        JsonNode source = marketplace(id).path("source");
        return switch (source.path("source").asText()) {
            case "directory" ->
                records.path(view.places().project(), source.path("path")).map(folder -> folder.resolve(LISTING));
            case "file" -> records.path(view.places().project(), source.path("path"));
            default -> Optional.empty();
        };
    }

    private static Optional<MarketplaceEntry> entryNamed(String name, Path file, Document marketplace) {
        return marketplace.root().child("plugins").stream()
                .flatMap(list -> list.entries().stream())
                .filter(entry -> entry.tree().value().path("name").asText().equals(name))
                .findFirst()
                .map(entry -> new MarketplaceEntry(file, marketplace, Pointer.of("plugins", entry.key())));
    }
}
