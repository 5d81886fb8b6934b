package dev.hookstudio.lint.checks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.permission.WiderRules;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the checks on permission rules work out once, so that none of them compares every rule with every other. */
public final class LintedRules {
    public final WiderRules wider;
    public final boolean anyDenies;
    /** The MCP servers that only a plugin has, each with the name that its tools go by. */
    public final Map<String, String> pluginServers = new LinkedHashMap<>();

    private final Set<PermissionRule.RuleKey> written;

    LintedRules(Configuration config) {
        Permissions permissions = config.effective().permissions();
        wider = new WiderRules(permissions, config.places());
        anyDenies = permissions.rules().stream().anyMatch(rule -> rule.isActive() && rule.list() == RuleList.DENY);
        written = permissions.rules().stream().map(PermissionRule::key).collect(Collectors.toSet());
        if (permissions.rules().stream().anyMatch(rule -> rule.text().startsWith("mcp__"))) {
            findPluginServers(config);
        }
    }

    /** Whether the same list of the same file also has that text. */
    public boolean isBeside(PermissionRule rule, String text) {
        return written.contains(rule.withText(text).key());
    }

    /** The names of a plugin's MCP servers. */
    public static Stream<String> serversOf(Source.Plugin plugin, FileView view) {
        JsonNode listed = json(plugin.root().resolve(".mcp.json"), view);
        JsonNode manifest = json(plugin.root().resolve(".claude-plugin/plugin.json"), view);
        return Stream.of(listed.has("mcpServers") ? listed.path("mcpServers") : listed, manifest.path("mcpServers"))
                .flatMap(servers -> Json.keys(servers).stream());
    }

    private void findPluginServers(Configuration config) {
        FileView view = config.view();
        Places places = config.places();
        config.plugins().stream()
                .filter(config.switches()::isEnabled)
                .forEach(plugin -> serversOf(plugin, view)
                        .forEach(server -> pluginServers.put(server, "plugin_" + plugin.name() + "_" + server)));
        if (!pluginServers.isEmpty()) {
            JsonNode user = json(places.home().resolve(".claude.json"), view);
            Stream.of(
                            user,
                            user.path("projects").path(places.project().toString()),
                            json(places.project().resolve(".mcp.json"), view),
                            json(places.managedDir().resolve("managed-mcp.json"), view))
                    .flatMap(file -> Json.keys(file.path("mcpServers")).stream())
                    .forEach(pluginServers::remove);
        }
    }

    private static JsonNode json(Path file, FileView view) {
        try {
            return view.read(file).map(Words::withoutBom).map(Json::parse).orElse(MissingNode.getInstance());
        } catch (InputException unreadable) {
            return MissingNode.getInstance();
        }
    }
}
