package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Pointer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds plugins and their hook files. A plugin is installed, in a skills folder, or given by {@code --plugin-dir}. */
final class Plugins {
    static final String MANIFEST = ".claude-plugin/plugin.json";
    private static final String MARKETPLACE = ".claude-plugin/marketplace.json";

    /** A plugin's entry in its marketplace's file. */
    private record MarketplaceEntry(Path file, Document document, Pointer pointer) {}

    private final FileView view;
    private final Switches switches;
    private final Path home;
    private final Map<Path, String> unread;
    private final Map<Path, Optional<Document>> parsed = new HashMap<>();

    Plugins(FileView view, Switches switches, Map<Path, String> unread) {
        this.view = view;
        this.switches = switches;
        this.home = view.places().configDir().resolve("plugins");
        this.unread = unread;
    }

    List<Source.Plugin> find() {
        // A plugin from --plugin-dir replaces any other with the same name.
        Map<String, Source.Plugin> given = new LinkedHashMap<>();
        view.places()
                .pluginDirs()
                .forEach(root -> given.put(nameAt(root), plugin(nameAt(root) + "@inline", root, false)));
        Map<String, Source.Plugin> others = new LinkedHashMap<>();
        json(home.resolve("installed_plugins.json"))
                .path("plugins")
                .forEachEntry((id, installs) ->
                        root(id, installs).ifPresent(root -> others.put(id, plugin(id, root, true))));
        Stream.of(view.places().configDir(), view.places().project().resolve(".claude"))
                .flatMap(folder -> inSkills(folder.resolve("skills")))
                .forEach(root -> others.computeIfAbsent(nameAt(root) + "@skills-dir", id -> plugin(id, root, false)));
        return Stream.concat(
                        given.values().stream(),
                        others.values().stream().filter(plugin -> !given.containsKey(plugin.name())))
                .toList();
    }

    private Stream<Path> inSkills(Path skills) {
        return view.find(skills, 1, view::isFolder).stream()
                .filter(root -> view.isFolder(root) && ReadFailure.canSearch(view.onDisk(root)))
                .filter(root -> view.isFile(root.resolve(MANIFEST))
                        || view.readFailure(root.resolve(MANIFEST)).isPresent());
    }

    private String nameAt(Path root) {
        return json(root.resolve(MANIFEST)).path("name").asText(String.valueOf(root.getFileName()));
    }

    private Source.Plugin plugin(String id, Path root, boolean installed) {
        return new Source.Plugin(
                id, root, home.resolve("data").resolve(id.replaceAll("[^\\w-]", "-")), installed, switches.options(id));
    }

    private Optional<Path> root(String id, JsonNode installs) {
        Path project = view.places().project();
        return (installs.isArray() ? installs.valueStream() : Stream.of(installs))
                .filter(install -> !install.has("projectPath")
                        || path(project, install.path("projectPath")).equals(Optional.of(project)))
                .max(Comparator.comparing(install -> install.has("projectPath")))
                .flatMap(install -> sourceFolder(id).or(() -> path(home, install.path("installPath"))));
    }

    /** If the marketplace is a local folder, the plugin runs from there and not from its cached copy. */
    private Optional<Path> sourceFolder(String id) {
        return marketplaceFolder(id)
                .flatMap(market -> marketplaceEntry(id)
                        .flatMap(entry -> path(
                                market, entry.document().valueAt(entry.pointer().then("source")))));
    }

    private JsonNode marketplace(String id) {
        return json(home.resolve("known_marketplaces.json")).path(id.substring(id.indexOf('@') + 1));
    }

    private Optional<Path> marketplaceFolder(String id) {
        JsonNode source = marketplace(id).path("source");
        return source.path("source").asText().equals("directory")
                ? path(view.places().project(), source.path("path"))
                : Optional.empty();
    }

    private Optional<MarketplaceEntry> marketplaceEntry(String id) {
        return marketplaceFolder(id)
                .or(() -> path(home, marketplace(id).path("installLocation")))
                // A marketplace that was given as a URL or a file is kept as that one file.
                .map(location -> view.isFile(location) ? location : location.resolve(MARKETPLACE))
                .flatMap(file -> document(file).flatMap(document -> entryNamed(name(id), file, document)));
    }

    private static Optional<MarketplaceEntry> entryNamed(String name, Path file, Document marketplace) {
        return marketplace.root().child("plugins").stream()
                .flatMap(list -> list.entries().stream())
                .filter(entry -> entry.tree().value().path("name").asText().equals(name))
                .findFirst()
                .map(entry -> new MarketplaceEntry(file, marketplace, Pointer.of("plugins", entry.key())));
    }

    List<HookFile> filesOf(Source.Plugin plugin) {
        Path manifest = plugin.root().resolve(MANIFEST);
        Function<Path, Source> source = file -> new Source(Layer.PLUGIN, file, plugin.name(), plugin);
        List<HookFile> inline = new ArrayList<>(List.of(HookFileReader.read(source.apply(manifest), view)));
        List<JsonNode> named = new ArrayList<>(List.of(inline.get(0).setting("hooks")));
        if (plugin.installed()) {
            marketplaceEntry(plugin.id()).ifPresent(entry -> {
                Pointer hooks = entry.pointer().then("hooks");
                named.add(entry.document().valueAt(hooks));
                if (entry.document().valueAt(hooks).isContainerNode()) {
                    inline.add(HookFileReader.readEntry(source.apply(entry.file()), entry.document(), hooks));
                }
            });
        }
        Set<Path> files = new LinkedHashSet<>(List.of(plugin.root().resolve("hooks/hooks.json")));
        named.stream()
                .flatMap(hooks -> hooks.isArray() ? hooks.valueStream() : Stream.of(hooks))
                .forEach(entry -> path(plugin.root(), entry).ifPresent(files::add));
        files.remove(manifest);
        return Stream.concat(
                        files.stream()
                                .map(file -> HookFileReader.read(source.apply(file), view))
                                .filter(HookFile::exists),
                        inline.stream()
                                .filter(file -> !file.handlers().isEmpty()
                                        || !file.faults().isEmpty()))
                .toList();
    }

    private static String name(String id) {
        return id.replaceFirst("@.*", "");
    }

    private Optional<Path> path(Path base, JsonNode text) {
        try {
            return text.isTextual() ? Optional.of(base.resolve(text.asText()).normalize()) : Optional.empty();
        } catch (InvalidPathException e) {
            unread.put(base, "A plugin is left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    private JsonNode json(Path file) {
        return document(file).map(document -> document.root().value()).orElse(MissingNode.getInstance());
    }

    private Optional<Document> document(Path file) {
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
