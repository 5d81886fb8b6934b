package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.config.load.Marketplaces.MarketplaceEntry;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds plugins and their hook files. A plugin is installed, in a local marketplace, in a skills folder, or given by
 * {@code --plugin-dir}.
 */
final class Plugins {
    static final String MANIFEST = ".claude-plugin/plugin.json";

    private final FileView view;
    private final Switches switches;
    private final PluginRecords records;
    private final Marketplaces marketplaces;
    private final List<Path> sameProject;

    /** An install for one of {@code sameProject} counts for this project. */
    Plugins(FileView view, Switches switches, List<Path> sameProject, Map<Path, String> unread) {
        this.view = view;
        this.switches = switches;
        this.records = new PluginRecords(view, unread);
        this.marketplaces = new Marketplaces(view, switches, records);
        this.sameProject = sameProject;
    }

    List<Source.Plugin> find() {
        // A plugin from --plugin-dir replaces any other with the same name.
        Map<String, Source.Plugin> given = new LinkedHashMap<>();
        view.places()
                .pluginDirs()
                .forEach(root -> given.put(nameAt(root), plugin(nameAt(root) + "@inline", root, false)));
        Path project = view.places().project();
        if (view.places().ownPlugin() && view.isFile(project.resolve(MANIFEST))) {
            given.put(nameAt(project), plugin(nameAt(project) + "@inline", project, false));
        }
        Map<String, Source.Plugin> others = new LinkedHashMap<>();
        JsonNode installs =
                records.json(records.home().resolve("installed_plugins.json")).path("plugins");
        Stream.concat(Json.keys(installs).stream(), switches.namedPlugins().stream())
                .distinct()
                .forEach(id -> marketplaces
                        .folderOf(id)
                        .or(() -> installedAt(installs.path(id)))
                        .filter(this::isThere)
                        .ifPresent(root -> others.put(id, plugin(id, root, true))));
        Stream.of(view.places().configDir(), project.resolve(".claude"))
                .flatMap(folder -> inSkills(folder.resolve("skills")))
                .forEach(root -> others.computeIfAbsent(nameAt(root) + "@skills-dir", id -> plugin(id, root, false)));
        return Stream.concat(
                        given.values().stream(),
                        others.values().stream().filter(plugin -> !given.containsKey(plugin.name())))
                .toList();
    }

    /** The settings file, with a fault for each plugin that it enables and that is not among those found. */
    HookFile withMissing(HookFile settings, List<Source.Plugin> found) {
        HookFile marked = settings;
        for (String id : Json.keys(settings.setting(Switches.PLUGINS))) {
            Source.Plugin wanted = plugin(id, records.home(), true);
            boolean enabledHere = switches.plugin(id)
                    .filter(setting -> setting.source().equals(settings.source()))
                    .isPresent();
            // These two kinds are not installed: one is given at the start, and the other is part of Claude Code.
            boolean present = id.matches(".*@(inline|builtin)")
                    || found.stream()
                            .map(Source.Plugin::id)
                            .anyMatch(other -> other.equals(id) || other.equals(wanted.name() + "@inline"));
            if (enabledHere && !present && isRunning(wanted)) {
                marked = marked.withUnseenPlugin(
                        Pointer.of(Switches.PLUGINS, id), "the plugin " + id + " is enabled, but was not found");
            }
        }
        return marked;
    }

    List<HookFile> filesOf(Source.Plugin plugin) {
        Path manifestFile = plugin.root().resolve(MANIFEST);
        HookFile manifest = HookFileReader.read(source(plugin, manifestFile), view);
        Set<Path> named = new LinkedHashSet<>(List.of(plugin.root().resolve("hooks/hooks.json")));
        oneOrMore(manifest.setting("hooks"))
                .forEach(entry -> records.path(plugin.root(), entry).ifPresent(named::add));
        named.remove(manifestFile);
        List<HookFile> own = Stream.concat(
                        named.stream()
                                .map(file -> HookFileReader.read(source(plugin, file), view))
                                .filter(HookFile::exists)
                                .map(file -> withModules(file, plugin)),
                        Stream.of(manifest).filter(Plugins::saysAnything))
                .toList();
        return Optional.of(plugin)
                .filter(Source.Plugin::installed)
                .flatMap(listed -> marketplaces.entry(listed.id()))
                .map(entry -> withEntry(own, entry, plugin))
                .orElse(own);
    }

    private HookFile withModules(HookFile file, Source.Plugin plugin) {
        return file.setting("modules").isEmpty() || !isRunning(plugin)
                ? file
                : file.withUnseenPlugin(
                        Pointer.of("modules"),
                        "the plugin " + plugin.name() + " has modules, which can refuse or approve any call");
    }

    /** The hooks of a marketplace entry replace the plugin's own, event by event. */
    private List<HookFile> withEntry(List<HookFile> own, MarketplaceEntry entry, Source.Plugin plugin) {
        JsonNode hooks = entry.value().path("hooks");
        Pointer pointer = entry.pointer().then("hooks");
        HookFile listed = HookFileReader.readEntry(source(plugin, entry.file()), entry.document(), pointer);
        if (hooks.isArray() && hooks.valueStream().anyMatch(JsonNode::isObject)) {
            String why = "the marketplace entry of " + plugin.name() + " must give its hooks as one object";
            return Stream.concat(own.stream(), Stream.of(listed.withIgnored(pointer, Fault.Loss.PLUGIN, why)))
                    .map(file -> file.switchedOff(Words.capital(why)))
                    .toList();
        }
        boolean namesUnloadedFile = oneOrMore(hooks)
                .flatMap(name -> records.path(plugin.root(), name).stream())
                .anyMatch(path -> own.stream().noneMatch(file -> file.path().equals(path)));
        if (namesUnloadedFile) {
            listed = listed.withIgnored(
                    pointer, Fault.Loss.KEY, "a marketplace entry cannot name hooks by path, as plugin.json can");
        }
        return Stream.concat(
                        own.stream()
                                .map(file -> file.switchedOff(
                                        handler -> hooks.has(handler.event()),
                                        "The plugin's marketplace entry has hooks of its own for this event")),
                        Stream.of(listed).filter(Plugins::saysAnything))
                .toList();
    }

    private boolean isRunning(Source.Plugin plugin) {
        return switches.silence(source(plugin, plugin.root())).isEmpty();
    }

    /** A draft or a git ref may hold a plugin whose folder is not on disk. */
    private boolean isThere(Path root) {
        return view.isFolder(root) || !view.find(root, 2, file -> true).isEmpty();
    }

    private Stream<Path> inSkills(Path skills) {
        return view.find(skills, 1, view::isFolder).stream()
                .filter(root -> view.isFolder(root) && ReadFailure.canSearch(view.onDisk(root)))
                .filter(root -> view.isFile(root.resolve(MANIFEST))
                        || view.readFailure(root.resolve(MANIFEST)).isPresent());
    }

    private String nameAt(Path root) {
        return records.json(root.resolve(MANIFEST)).path("name").asText(String.valueOf(root.getFileName()));
    }

    private Source.Plugin plugin(String id, Path root, boolean installed) {
        Path data = records.home().resolve("data").resolve(id.replaceAll("[^\\w-]", "-"));
        boolean underCheck =
                view.places().ownPlugin() && root.equals(view.places().project());
        boolean onByDefault = !installed
                && (underCheck
                        || records.json(root.resolve(MANIFEST))
                                .path("defaultEnabled")
                                .asBoolean(true));
        return new Source.Plugin(id, root, data, installed, onByDefault, switches.options(id));
    }

    private Optional<Path> installedAt(JsonNode installs) {
        return oneOrMore(installs)
                .filter(install -> !install.has("projectPath")
                        || records.path(view.places().project(), install.path("projectPath"))
                                .filter(sameProject::contains)
                                .isPresent())
                .max(Comparator.comparing(install -> install.has("projectPath")))
                .flatMap(install -> records.path(records.home(), install.path("installPath")));
    }

    private static Source source(Source.Plugin plugin, Path file) {
        return new Source(Layer.PLUGIN, file, plugin.name(), plugin);
    }

    private static boolean saysAnything(HookFile file) {
        return !file.handlers().isEmpty() || !file.faults().isEmpty();
    }

    private static Stream<JsonNode> oneOrMore(JsonNode value) {
        return value.isArray() ? value.valueStream() : Stream.of(value);
    }
}
