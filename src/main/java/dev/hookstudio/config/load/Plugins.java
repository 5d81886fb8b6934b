package dev.hookstudio.config.load;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds plugins, and which of them load. A plugin is installed, in a local marketplace, in a skills folder, or given by
 * {@code --plugin-dir}.
 */
final class Plugins {
    static final String MANIFEST = ".claude-plugin/plugin.json";
    static final String SKILLS_FOLDER = "skills-dir";

    private final FileView view;
    private final Switches switches;
    private final PluginRecords records;
    private final Marketplaces marketplaces;
    private final MarketplacePolicy policy;
    private final OuterFolders outer;
    private final List<PluginFiles> found;
    /** Why Claude Code does not load a plugin, by its id. */
    private final Map<String, String> refusals = new HashMap<>();

    Plugins(FileView view, Switches switches, OuterFolders outer, Map<Path, String> unread) {
        this.view = view;
        this.switches = switches;
        this.records = new PluginRecords(view, unread);
        this.marketplaces = new Marketplaces(view, switches, records);
        this.policy = new MarketplacePolicy(switches);
        this.outer = outer;
        this.found = find().map(plugin -> new PluginFiles(
                        plugin, plugin.installed() ? marketplaces.entry(plugin.id()) : Optional.empty(), view, records))
                .toList();
        for (PluginFiles files : found) {
            String id = files.plugin().id();
            barred(id).or(files::refusal).ifPresent(why -> refusals.put(id, why));
        }
        refuseWithoutDependencies();
    }

    /** All that were found, enabled or not. */
    List<Source.Plugin> all() {
        return found.stream().map(PluginFiles::plugin).toList();
    }

    Map<Source.Plugin, List<Path>> skillFolders() {
        Map<Source.Plugin, List<Path>> folders = new LinkedHashMap<>();
        found.forEach(files -> folders.put(files.plugin(), files.skillFolders()));
        return folders;
    }

    /** Why a file does not count, if it belongs to a plugin that Claude Code refuses. */
    Optional<String> refusal(Source source) {
        return Optional.ofNullable(source.plugin())
                .map(plugin -> refusals.get(plugin.id()))
                .map(why -> "Claude Code does not load this plugin: " + why);
    }

    /** Of two running plugins with one name, only the first has its hooks. */
    List<HookFile> hookFiles() {
        Map<String, String> firstOfName = new HashMap<>();
        List<HookFile> all = new ArrayList<>();
        for (PluginFiles files : found) {
            Source.Plugin plugin = files.plugin();
            if (!isRunning(plugin) || !loads(plugin)) {
                all.addAll(files.hookFiles());
                continue;
            }
            String first = firstOfName.putIfAbsent(plugin.name(), plugin.id());
            for (HookFile file : files.hookFiles()) {
                all.add(
                        first == null
                                ? withModules(file)
                                : file.switchedOff(
                                        "It is hidden by the plugin " + first + ", which has the same name"));
            }
        }
        return all;
    }

    /** The settings file, with a fault for each plugin that it enables and that is missing or refused. */
    HookFile withMissing(HookFile settings) {
        HookFile marked = settings;
        for (String id : Json.keys(settings.setting(Switches.PLUGINS))) {
            Source.Plugin wanted = plugin(id, records.home(), true);
            boolean enabledHere = switches.plugin(id)
                    .filter(setting -> setting.source().equals(settings.source()))
                    .isPresent();
            if (!enabledHere || !isRunning(wanted)) {
                continue;
            }
            // These two kinds are not installed: one is given at the start, and the other is part of Claude Code.
            boolean present = id.matches(".*@(inline|builtin)")
                    || all().stream()
                            .map(Source.Plugin::id)
                            .anyMatch(other -> other.equals(id) || other.equals(wanted.name() + "@inline"));
            Pointer at = Pointer.of(Switches.PLUGINS, id);
            if (refusals.containsKey(id)) {
                marked = marked.withPluginFault(at, Fault.Loss.KEY, id + " is enabled, but " + refusals.get(id));
            } else if (!present) {
                String why =
                        marketplaces.whyMissing(id).map(cause -> ": " + cause).orElse("");
                marked = marked.withPluginFault(
                        at, Fault.Loss.UNSEEN, "the plugin " + id + " is enabled, but was not found" + why);
            }
        }
        return marked;
    }

    private Stream<Source.Plugin> find() {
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
        Stream.concat(switches.namedPlugins().stream(), Json.keys(installs).stream())
                .distinct()
                .filter(id -> marketplaces.entry(id).isPresent())
                .forEach(id -> marketplaces
                        .folderOf(id)
                        .or(() -> installedAt(installs.path(id)))
                        .filter(view::holds)
                        .ifPresent(root -> others.put(id, plugin(id, root, true))));
        Stream.of(view.places().configDir(), project.resolve(".claude"))
                .flatMap(folder -> inSkills(folder.resolve("skills")))
                .forEach(root ->
                        others.computeIfAbsent(nameAt(root) + "@" + SKILLS_FOLDER, id -> plugin(id, root, false)));
        return Stream.concat(
                given.values().stream(), others.values().stream().filter(plugin -> !given.containsKey(plugin.name())));
    }

    private Optional<String> barred(String id) {
        return id.endsWith("@inline") ? Optional.empty() : policy.refusal(marketplaces.sourceOf(id));
    }

    /** Each refusal may take a dependency from another plugin. */
    private void refuseWithoutDependencies() {
        for (int before = -1; before < refusals.size(); ) {
            before = refusals.size();
            Set<String> loaded = all().stream()
                    .filter(this::loads)
                    .map(plugin -> plugin.id().replaceFirst("@.*", ""))
                    .collect(toSet());
            for (PluginFiles files : found) {
                files.dependencies()
                        .filter(name -> !loaded.contains(name)
                                && !isUnderCheck(files.plugin().root()))
                        .findFirst()
                        .ifPresent(name -> refusals.putIfAbsent(
                                files.plugin().id(), "it depends on " + name + ", which is not loaded"));
            }
        }
    }

    private boolean loads(Source.Plugin plugin) {
        return switches.isEnabled(plugin) && !refusals.containsKey(plugin.id());
    }

    private static HookFile withModules(HookFile file) {
        return file.setting("modules").isEmpty() || file.path().endsWith(MANIFEST)
                ? file
                : file.withPluginFault(
                        Pointer.of("modules"),
                        Fault.Loss.UNSEEN,
                        "the plugin " + file.source().owner() + " has modules, which can refuse or approve any call");
    }

    private boolean isRunning(Source.Plugin plugin) {
        return switches.silence(new Source(Layer.PLUGIN, plugin.root(), plugin.name(), plugin))
                .isEmpty();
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
        boolean onByDefault = !installed
                && (isUnderCheck(root)
                        || records.json(root.resolve(MANIFEST))
                                .path("defaultEnabled")
                                .asBoolean(true));
        String name = records.json(root.resolve(MANIFEST)).path("name").asText(id.replaceFirst("@.*", ""));
        return new Source.Plugin(id, name, root, data, installed, onByDefault, switches.options(id));
    }

    /** Lint in a plugin's own folder checks it as it would be once it is enabled, with what it depends on. */
    private boolean isUnderCheck(Path root) {
        return view.places().ownPlugin() && root.equals(view.places().project());
    }

    private Optional<Path> installedAt(JsonNode installs) {
        return PluginRecords.oneOrMore(installs)
                .filter(install -> !install.has("projectPath")
                        || records.path(view.places().project(), install.path("projectPath"))
                                .filter(folder -> outer.isSameProject(folder, view))
                                .isPresent())
                .max(Comparator.comparing(install -> install.has("projectPath")))
                .flatMap(install -> records.path(records.home(), install.path("installPath")));
    }
}
