package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Json;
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

        Optional<String> problem() {
            return ValueTypes.wrongIn("entry", document.root().at(pointer).orElseThrow()).stream()
                    .map(ValueTypes.WrongValue::problem)
                    .findFirst();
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
                .flatMap(listing -> entry(id)
                        .filter(entry -> entry.problem().isEmpty())
                        .flatMap(entry -> {
                            Path root = listing.resolveSibling("..").normalize();
                            JsonNode source = entry.value().path("source");
                            JsonNode pluginRoot = entry.document().valueAt(Pointer.of("metadata", "pluginRoot"));
                            return (source.asText().matches("\\.(/.*)?")
                                            ? Optional.of(root)
                                            : records.path(root, pluginRoot))
                                    .flatMap(base -> records.path(base, source));
                        }));
    }

    /** Without one a plugin does not load, even if it is installed. */
    Optional<MarketplaceEntry> entry(String id) {
        return listing(id)
                .flatMap(file -> records.document(file)
                        .filter(document -> problemIn(document).isEmpty())
                        .flatMap(document -> entryNamed(id.replaceFirst("@.*", ""), file, document)));
    }

    /** What the marketplace has to do with it that a plugin was not found, if anything. */
    Optional<String> whyMissing(String id) {
        Optional<Document> listing = listing(id).flatMap(records::document);
        if (listing.isEmpty()) {
            return Optional.of("its marketplace is not on this machine");
        }
        return problemIn(listing.get())
                .map(problem -> "its marketplace.json is refused, as " + problem)
                .or(() -> entry(id).isEmpty()
                        ? Optional.of("its marketplace does not list it")
                        : entry(id).flatMap(MarketplaceEntry::problem).map(problem -> "in its entry, " + problem));
    }

    /** Where the plugin's marketplace comes from, as Managed's lists name it. */
    JsonNode sourceOf(String id) {
        return id.endsWith("@" + Plugins.SKILLS_FOLDER)
                ? Json.object().put("source", Plugins.SKILLS_FOLDER)
                : marketplace(id).path("source");
    }

    private Optional<Path> listing(String id) {
        return localListing(id)
                .or(() -> records.path(records.home(), marketplace(id).path("installLocation"))
                        // A marketplace that was given as a URL is kept as that one file.
                        .map(location -> view.isFile(location) ? location : location.resolve(LISTING)));
    }

    private static Optional<String> problemIn(Document listing) {
        return ValueTypes.wrongIn("marketplace", listing.root()).stream()
                .map(ValueTypes.WrongValue::problem)
                .findFirst();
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
