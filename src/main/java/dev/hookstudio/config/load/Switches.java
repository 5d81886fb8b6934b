package dev.hookstudio.config.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.model.AllowList;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The settings where the highest layer wins. Hooks and rules, in contrast, add up. */
public final class Switches {
    public static final String DISABLE_ALL = "disableAllHooks";
    public static final String MANAGED_ONLY = "allowManagedHooksOnly";
    public static final String PLUGIN_ONLY = "strictPluginOnlyCustomization";
    public static final String PLUGINS = "enabledPlugins";

    /** A switch's value, and the file that decides it. */
    public record SwitchValue(boolean on, Source source) {}

    private final List<HookFile> files;
    private final Places places;

    /** The files are given highest precedence first. */
    Switches(List<HookFile> files, Places places) {
        this.places = places;
        this.files = files;
    }

    public Optional<SwitchValue> disableAll() {
        List<SwitchValue> all = settings(file -> file.setting(DISABLE_ALL)).toList();
        Optional<SwitchValue> user = all.stream()
                .filter(setting -> setting.source().layer() == Layer.USER && setting.on())
                .findFirst();
        // A cloned project cannot switch a user's hooks back on.
        return all.stream()
                .findFirst()
                .map(top -> top.source().layer() == Layer.PROJECT && !top.on() ? user.orElse(top) : top);
    }

    public Optional<SwitchValue> managedOnly() {
        return settings(file -> file.setting(MANAGED_ONLY))
                .filter(setting -> setting.source().layer() == Layer.MANAGED)
                .findFirst();
    }

    public Optional<SwitchValue> plugin(String id) {
        // A list of versions is accepted, and leaves the plugin off.
        return files.stream()
                .filter(file -> file.setting(PLUGINS).has(id))
                .map(file -> new SwitchValue(file.setting(PLUGINS).path(id).booleanValue(), file.source()))
                .findFirst();
    }

    /** The plugins that some layer switches on or off, from the lowest layer up. */
    List<String> namedPlugins() {
        List<String> ids = new ArrayList<>();
        files.forEach(file -> ids.addAll(0, Json.keys(file.setting(PLUGINS))));
        return ids;
    }

    /** The lists that Managed gives under these names. */
    List<JsonNode> managedLists(String... names) {
        return files.stream()
                .filter(file -> file.source().layer() == Layer.MANAGED)
                .flatMap(file -> Stream.of(names).map(file::setting))
                .filter(JsonNode::isArray)
                .toList();
    }

    /** A marketplace that the settings declare, or nothing. */
    JsonNode marketplace(String name) {
        return files.stream()
                .flatMap(file -> Stream.of("extraKnownMarketplaces", "additionalMarketplaces")
                        .map(key -> file.setting(key).path(name)))
                .filter(JsonNode::isObject)
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    public boolean isEnabled(Source.Plugin plugin) {
        return plugin(plugin.id()).map(SwitchValue::on).orElse(plugin.onByDefault());
    }

    /** Whether Managed allows hooks, agents or skills only from itself and from plugins. */
    public Optional<SwitchValue> pluginOnly(String surface) {
        return files.stream()
                .filter(file -> file.source().layer() == Layer.MANAGED)
                .filter(file -> file.setting(PLUGIN_ONLY).booleanValue()
                        || Json.texts(file.setting(PLUGIN_ONLY)).contains(surface))
                .findFirst()
                .map(file -> new SwitchValue(true, file.source()));
    }

    /** A plugin's options. Only Managed and User can set them. */
    Map<String, String> options(String plugin) {
        Map<String, String> options = new TreeMap<>();
        files.stream()
                .filter(file ->
                        file.source().layer() == Layer.MANAGED || file.source().layer() == Layer.USER)
                .forEach(file -> file.setting("pluginConfigs")
                        .path(plugin)
                        .path("options")
                        .forEachEntry((key, value) -> options.putIfAbsent(
                                key, value.isArray() ? String.join(",", Json.texts(value)) : Json.text(value))));
        return Collections.unmodifiableMap(options);
    }

    /** Why the switches keep a file's handlers from running, if they do. */
    public Optional<String> silence(Source source) {
        Optional<SwitchValue> off = disableAll().filter(SwitchValue::on);
        if (off.isPresent()
                && (source.layer() != Layer.MANAGED || off.get().source().layer() == Layer.MANAGED)) {
            return Optional.of(DISABLE_ALL + " is on in " + off.get().source().title());
        }
        Source.Plugin plugin = source.plugin();
        Optional<SwitchValue> enabled = plugin == null ? Optional.empty() : plugin(plugin.id());
        if (plugin != null && !isEnabled(plugin)) {
            return Optional.of(enabled.map(setting ->
                            "The plugin is switched off in " + setting.source().title())
                    .orElse("No layer enables this plugin"));
        }
        if (plugin == null
                && source.layer() != Layer.MANAGED
                && !source.file().startsWith(places.managedDir())
                && (pluginOnly("hooks").isPresent()
                        || (source.layer().isFrontmatter()
                                && pluginOnly(source.layer() == Layer.AGENT ? "agents" : "skills")
                                        .isPresent()))) {
            return Optional.of(PLUGIN_ONLY + " is on in Managed");
        }
        boolean managed = source.layer() == Layer.MANAGED
                || enabled.filter(setting -> setting.source().layer() == Layer.MANAGED)
                        .isPresent();
        return managedOnly()
                .filter(setting -> setting.on() && !managed)
                .map(setting -> MANAGED_ONLY + " is on in Managed");
    }

    Map<String, String> env() {
        Map<String, String> env = new TreeMap<>();
        files.forEach(file -> file.setting("env").forEachEntry((name, value) -> env.putIfAbsent(name, value.asText())));
        return env;
    }

    AllowList allowList(String name) {
        List<HookFile> having =
                files.stream().filter(file -> file.setting(name).isArray()).toList();
        return having.isEmpty()
                ? AllowList.NONE
                : new AllowList(
                        having.stream()
                                .flatMap(file -> Json.texts(file.setting(name)).stream())
                                .toList(),
                        having.get(0).source().layer() == Layer.MANAGED);
    }

    private Stream<SwitchValue> settings(Function<HookFile, JsonNode> value) {
        return files.stream()
                .filter(file -> value.apply(file).isBoolean())
                .map(file -> new SwitchValue(value.apply(file).booleanValue(), file.source()));
    }
}
