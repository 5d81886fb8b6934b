package dev.hookstudio.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.sealed.SealedView;
import dev.hookstudio.system.Posix;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What Claude Code gets in place of the user's settings: their rules, and nothing that could run or redirect anything.
 * Each file's rules go into a generated file at the same place. Merged, they would change their meaning, since
 * {@code /path} starts from the layer's folder and {@code !path} reaches only the rules of its own file.
 */
final class RuleFiles {
    private static final Set<String> LISTS = Set.of("allow", "ask", "deny", "additionalDirectories");
    private static final Set<String> MODE_SWITCHES = Set.of("disableAutoMode", "disableBypassPermissionsMode");
    private static final List<String> TOP_SWITCHES = List.of("allowManagedPermissionRulesOnly", "disableAutoMode");

    private final Places places;
    private final List<HookFile> settings;
    private final Map<Path, String> generated = new LinkedHashMap<>();

    RuleFiles(Configuration config) {
        places = config.places();
        settings = config.files().stream()
                .filter(file -> file.source().layer().isSettings()
                        && file.exists()
                        && file.fatalFault().isEmpty())
                .toList();
        settings.forEach(file -> generated.put(placeOf(file), Json.pretty(rulesOf(file))));
        config.files().stream()
                .filter(file -> file.source().layer().isFrontmatter()
                        && file.source().plugin() == null
                        && file.holdsItsName()
                        && file.source().owner().matches("\\w[\\w.-]*"))
                .forEach(this::addStub);
    }

    /** Only these rules, in the Project layer. */
    RuleFiles(Places places, JsonNode permissions) {
        this.places = places;
        settings = List.of();
        generated.put(places.settings(Layer.PROJECT), Json.pretty(Json.object().set("permissions", permissions)));
    }

    Places places() {
        return places;
    }

    /** Whether the layers turn on Claude Code's own sandbox, which cannot start inside the studio's. */
    boolean enableOwnSandbox() {
        return settings.stream()
                .map(file -> file.setting("sandbox").path("enabled"))
                .filter(JsonNode::isBoolean)
                .findFirst()
                .filter(JsonNode::booleanValue)
                .isPresent();
    }

    /** Whether no model judges calls in plan mode. */
    boolean disableAutoMode() {
        return settings.stream()
                .flatMap(file -> Stream.of(
                        file.setting("disableAutoMode"),
                        file.setting("permissions").path("disableAutoMode")))
                .anyMatch(value -> value.asText().equals("disable"));
    }

    List<String> arguments() {
        return generated.containsKey(outerLocal())
                ? List.of("--settings", outerLocal().toString())
                : List.of();
    }

    Map<String, String> variables() {
        return isConfigMoved() ? Map.of("CLAUDE_CONFIG_DIR", places.configDir().toString()) : Map.of();
    }

    void addTo(SealedView view) {
        List.of(places.home(), places.configDir(), places.project()).forEach(view::cover);
        generated.forEach(view::addFile);
        // In a folder that is not trusted, the project's allow rules would be ignored.
        ObjectNode state = Json.object().put("hasCompletedOnboarding", true);
        ObjectNode projects = state.putObject("projects");
        Stream.iterate(places.project(), Objects::nonNull, Path::getParent)
                .forEach(folder -> projects.putObject(folder.toString()).put("hasTrustDialogAccepted", true));
        view.addFile(
                (isConfigMoved() ? places.configDir() : places.home()).resolve(".claude.json"), Json.pretty(state));
    }

    private boolean isConfigMoved() {
        return !places.configDir().equals(places.home().resolve(".claude"));
    }

    private Path placeOf(HookFile file) {
        Layer layer = file.source().layer();
        if (layer == Layer.MANAGED) {
            return Path.of(Posix.LINUX.managedDir()).resolve(places.managedDir().relativize(file.path()));
        }
        return file.path().equals(places.settings(layer)) ? file.path() : outerLocal();
    }

    /** For the Local file of an enclosing checkout, which Claude Code would need the repository to find. */
    private Path outerLocal() {
        return places.project().resolve(".hook-studio-outer-rules.json");
    }

    private static ObjectNode rulesOf(HookFile file) {
        ObjectNode kept = Json.object();
        ObjectNode permissions = kept.putObject("permissions");
        file.setting("permissions").forEachEntry((name, value) -> {
            if (LISTS.contains(name) || MODE_SWITCHES.contains(name) || value.isBoolean()) {
                permissions.set(name, value);
            }
        });
        TOP_SWITCHES.stream()
                .filter(name -> file.setting(name).isValueNode())
                .forEach(name -> kept.set(name, file.setting(name)));
        return kept;
    }

    /**
     * An agent or a skill must exist to be judged. A skill with tools or hooks needs permission, so its stub has a rule
     * too, but one that allows no later call.
     */
    private void addStub(HookFile file) {
        String name = file.source().owner();
        boolean skill = file.source().layer() == Layer.SKILL;
        boolean needsPermission =
                skill && (file.hasValue("allowed-tools") || !file.handlers().isEmpty());
        String stub = "---\nname: \"" + name + "\"\ndescription: A stand-in.\n"
                + (needsPermission ? "allowed-tools: Bash(hook-studio-no-such-program)\n" : "")
                + "---\nDo nothing.\n";
        Path folder = places.project().resolve(".claude");
        generated.putIfAbsent(folder.resolve(skill ? "skills/" + name + "/SKILL.md" : "agents/" + name + ".md"), stub);
    }
}
