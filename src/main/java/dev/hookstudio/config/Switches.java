package dev.hookstudio.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that follow precedence instead of adding up. */
public final class Switches {
    public static final String DISABLE_ALL = "disableAllHooks";
    public static final String MANAGED_ONLY = "allowManagedHooksOnly";
    public static final String PLUGINS = "enabledPlugins";

    /** A switch's value, and the file that decides it. */
    public record Setting(boolean on, Source source) {}

    private final List<HookFile> files;

    /** The files are given highest precedence first. */
    Switches(List<HookFile> files) {
        this.files = files;
    }

    public Optional<Setting> disableAll() {
        List<Setting> all = settings(file -> file.setting(DISABLE_ALL)).toList();
        Optional<Setting> user = all.stream()
                .filter(setting -> setting.source().layer() == Layer.USER && setting.on())
                .findFirst();
        // A cloned project cannot switch a user's hooks back on.
        return all.stream()
                .findFirst()
                .map(top -> top.source().layer() == Layer.PROJECT && !top.on() ? user.orElse(top) : top);
    }

    public Optional<Setting> managedOnly() {
        return settings(file -> file.setting(MANAGED_ONLY))
                .filter(setting -> setting.source().layer() == Layer.MANAGED)
                .findFirst();
    }

    public Optional<Setting> plugin(String id) {
        return settings(file -> file.setting(PLUGINS).path(id)).findFirst();
    }

    /** Why the switches keep a file's handlers from running, if they do. */
    public Optional<String> silence(Source source) {
        Optional<Setting> off = disableAll().filter(Setting::on);
        if (off.isPresent()
                && (source.layer() != Layer.MANAGED || off.get().source().layer() == Layer.MANAGED)) {
            return Optional.of(DISABLE_ALL + " is on in " + off.get().source().title());
        }
        Source.Plugin plugin = source.plugin();
        boolean installed = plugin != null && plugin.installed();
        Optional<Setting> enabled = plugin != null && installed ? plugin(plugin.id()) : Optional.empty();
        if (installed && enabled.filter(Setting::on).isEmpty()) {
            return Optional.of(enabled.map(setting ->
                            "The plugin is switched off in " + setting.source().title())
                    .orElse("No layer enables this plugin"));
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

    /** A list merged over all layers; null if none has it. */
    @Nullable
    List<String> merged(String name) {
        List<JsonNode> lists = files.stream()
                .map(file -> file.setting(name))
                .filter(JsonNode::isArray)
                .toList();
        return lists.isEmpty()
                ? null
                : lists.stream().flatMap(list -> Json.texts(list).stream()).toList();
    }

    private Stream<Setting> settings(Function<HookFile, JsonNode> value) {
        return files.stream()
                .filter(file -> value.apply(file).isBoolean())
                .map(file -> new Setting(value.apply(file).booleanValue(), file.source()));
    }
}
