package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.load.Marketplaces.MarketplaceEntry;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What one plugin brings: its manifest, its hook files and its marketplace entry. */
final class PluginFiles {
    private static final List<String> PARTS =
            List.of("commands", "agents", "skills", "hooks", "outputStyles", "themes");

    private final Source.Plugin plugin;
    private final PluginRecords records;
    private final HookFile manifest;
    private final Optional<MarketplaceEntry> entry;
    private final List<HookFile> own;

    PluginFiles(Source.Plugin plugin, Optional<MarketplaceEntry> entry, FileView view, PluginRecords records) {
        this.plugin = plugin;
        this.records = records;
        this.entry = entry;
        this.manifest = HookFileReader.read(source(plugin.root().resolve(Plugins.MANIFEST)), view);
        this.own = Stream.concat(
                        named("hooks", "hooks/hooks.json")
                                .filter(file -> !file.equals(manifest.path()))
                                .map(file -> HookFileReader.read(source(file), view))
                                .filter(HookFile::exists),
                        Stream.of(manifest).filter(PluginFiles::saysAnything))
                .toList();
    }

    Source.Plugin plugin() {
        return plugin;
    }

    List<Path> skillFolders() {
        return named("skills", "skills").toList();
    }

    /** The names of the plugins without which this one does not load. */
    Stream<String> dependencies() {
        return manifest.setting("dependencies")
                .valueStream()
                .map(other -> other.path("name").asText(other.asText()).replaceFirst("@.*", ""));
    }

    /** Why its own files keep the whole plugin from loading. A hook file that is not JSON loses only itself. */
    Optional<String> refusal() {
        if (manifest.exists()
                && hasEntry(value ->
                        !value.path("strict").asBoolean(true) && PARTS.stream().anyMatch(value::has))) {
            return Optional.of("both its manifest and a marketplace entry that is not strict define it");
        }
        if (hasEntry(value -> value.path("hooks").isArray()
                && value.path("hooks").valueStream().anyMatch(JsonNode::isObject))) {
            return Optional.of("its marketplace entry must give its hooks as one object");
        }
        return own.stream()
                .flatMap(file -> file.fatalFault().stream()
                        .filter(fault -> fault.kind() != Fault.Cause.SYNTAX
                                || file.path().equals(manifest.path()))
                        .map(fault -> "in its " + file.path().getFileName() + ", " + fault.cause()))
                .findFirst();
    }

    /** The hooks of a marketplace entry replace the plugin's own, event by event. */
    List<HookFile> hookFiles() {
        List<HookFile> files = new ArrayList<>(own);
        files.replaceAll(file -> file.switchedOff(
                handler -> hasEntry(value -> value.path("hooks").has(handler.event())),
                "The plugin's marketplace entry has hooks of its own for this event"));
        entry.map(this::listed).filter(PluginFiles::saysAnything).ifPresent(files::add);
        return files;
    }

    private boolean hasEntry(Predicate<JsonNode> such) {
        return entry.map(MarketplaceEntry::value).filter(such).isPresent();
    }

    private HookFile listed(MarketplaceEntry listing) {
        Pointer pointer = listing.pointer().then("hooks");
        HookFile file = HookFileReader.readEntry(source(listing.file()), listing.document(), pointer);
        boolean namesUnloadedFile = paths(listing.value().path("hooks"))
                .anyMatch(path -> own.stream().noneMatch(loaded -> loaded.path().equals(path)));
        return namesUnloadedFile
                ? file.withIgnored(pointer, "a marketplace entry cannot name hooks by path, as plugin.json can")
                : file;
    }

    /** The usual place of a part, and those that the manifest adds. Even a refused plugin's are read, for inspect. */
    private Stream<Path> named(String part, String usual) {
        return Stream.concat(
                        Stream.of(plugin.root().resolve(usual)),
                        paths(records.json(manifest.path()).path(part)))
                .filter(path -> path.startsWith(plugin.root()))
                .distinct();
    }

    private Stream<Path> paths(JsonNode value) {
        return PluginRecords.oneOrMore(value).flatMap(name -> records.path(plugin.root(), name).stream());
    }

    private Source source(Path file) {
        return new Source(Layer.PLUGIN, file, plugin.name(), plugin);
    }

    private static boolean saysAnything(HookFile file) {
        return !file.handlers().isEmpty() || !file.faults().isEmpty();
    }
}
