package dev.hookstudio.config.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
    private static final String ENABLED = "{\"enabledPlugins\": {\"guard@team\": true}}";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void start() {
        project = new TestProject(root);
    }

    private static String events(String event, String command) {
        return "{\"%s\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"%s\"}]}]}".formatted(event, command);
    }

    private void writeHooks(String file, String command) {
        project.write(file, "{\"hooks\": " + events("PreToolUse", command) + "}");
    }

    private void marketplaceInRepository(String hooksOfEntry) {
        project.write("project/.claude-plugin/marketplace.json", """
                {"name": "team", "owner": {"name": "Shop"},
                 "plugins": [{"name": "guard", "source": "./guard", "hooks": %s}]}""".formatted(hooksOfEntry));
        writeHooks("project/guard/hooks/hooks.json", "own");
        project.write(TestProject.SETTINGS, """
                {"extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "./"}}},
                 "enabledPlugins": {"guard@team": true}}""");
    }

    private List<String> active() {
        return project.load().handlers().stream()
                .filter(Handler::isActive)
                .map(Handler::target)
                .toList();
    }

    private List<String> doubts() {
        return project.load().effective().unread();
    }

    @Test
    void aMarketplaceInTheRepositoryNeedsNoInstall() {
        marketplaceInRepository("{}");
        assertThat(active()).containsExactly("own");
        assertThat(doubts()).isEmpty();
    }

    @Test
    void anEntrysHooksReplaceThePluginsOwnEventByEvent() {
        marketplaceInRepository(events("Stop", "listed"));
        assertThat(active()).containsExactly("own", "listed");
        marketplaceInRepository(events("PreToolUse", "listed"));
        assertThat(active()).containsExactly("listed");
    }

    @Test
    void hooksThatAnEntryNamesByPathNeverLoad() {
        marketplaceInRepository("\"./more.json\"");
        writeHooks("project/guard/more.json", "more");
        assertThat(active()).containsExactly("own");
        assertThat(project.cli("lint").out()).contains("cannot name hooks by path");
    }

    @Test
    void anEntryWithAListOfHooksLosesThePlugin() {
        marketplaceInRepository("[" + events("Stop", "listed") + "]");
        assertThat(active()).isEmpty();
    }

    @Test
    void anInstallForAProjectCountsInItsWorktrees() {
        project.write(TestProject.SETTINGS, ENABLED);
        project.marketplace("team", "guard");
        writeHooks("home/.claude/plugins/cache/hooks/hooks.json", "own");
        project.write("home/.claude/plugins/installed_plugins.json", """
                {"plugins": {"guard@team": [{"installPath": "cache", "projectPath": "%s"}]}}""".formatted(root.resolve("main")));
        assertThat(active()).isEmpty();
        project.write("main/.git/worktrees/fix/commondir", "../..");
        project.write(
                "main/.git/worktrees/fix/gitdir", root.resolve("project/.git").toString());
        project.write("project/.git", "gitdir: ../main/.git/worktrees/fix");
        assertThat(active()).containsExactly("own");
    }

    @Test
    void aPluginThatIsOffByDefaultWaitsToBeEnabled() {
        project.write(
                "project/.claude/skills/guard/.claude-plugin/plugin.json",
                "{\"name\": \"guard\", \"defaultEnabled\": false}");
        writeHooks("project/.claude/skills/guard/hooks/hooks.json", "own");
        assertThat(active()).isEmpty();
        project.write(TestProject.SETTINGS, ENABLED.replace("team", "skills-dir"));
        assertThat(active()).containsExactly("own");
    }

    @Test
    void aMissingPluginIsNamedAndPutsVerdictsInDoubtUnlessItCouldNotRun() {
        project.write(TestProject.SETTINGS, ENABLED);
        assertThat(doubts())
                .containsExactly(
                        "the plugin guard@team is enabled, but was not found: its marketplace is not on this machine");
        assertThat(project.cli("list").err()).contains(".claude/settings.json:1:", "guard@team");
        assertThat(project.cli("lint").out()).contains("unseen-plugin", "guard@team");
        project.write("project/.claude/settings.local.json", ENABLED.replace("true", "false"));
        assertThat(doubts()).isEmpty();
        project.write("project/.claude/settings.local.json", "{\"disableAllHooks\": true}");
        assertThat(doubts()).isEmpty();
    }

    @Test
    void aPluginThatClaudeCodeRefusesIsNamedWithTheCauseAndRaisesNoDoubt() {
        marketplaceInRepository("{}");
        project.write("project/guard/.claude-plugin/plugin.json", "{\"name\": \"guard\", \"agents\": \"./agents\"}");
        assertThat(active()).isEmpty();
        assertThat(doubts()).isEmpty();
        assertThat(project.cli("lint").out())
                .contains("does not load this plugin: \"agents\" must be a path like ./*.md", "guard@team is enabled");
    }

    @Test
    void aRefusedPluginsHandlersAreStillListedSoThatTheyCanBeInspected() {
        marketplaceInRepository("{}");
        project.write("project/guard/.claude-plugin/plugin.json", """
                {"name": "guard", "version": 1, "hooks": "./more.json"}""");
        writeHooks("project/guard/more.json", "more");
        project.write("project/guard/skills/ship/SKILL.md", "---\nhooks: " + events("Stop", "skill") + "\n---\n");
        assertThat(project.load().handlers()).extracting(Handler::target).containsExactly("own", "more", "skill");
        assertThat(active()).isEmpty();
    }

    @Test
    void aMarketplaceThatClaudeCodeRefusesIsNamed() {
        marketplaceInRepository("{}");
        project.write("project/.claude-plugin/marketplace.json", "{\"name\": \"team\", \"plugins\": []}");
        assertThat(doubts()).singleElement().asString().endsWith("marketplace.json is refused, as it lacks \"owner\"");
    }

    @Test
    void aGuardThatWasSetAsideIsNamedForTheFileThatItCosts() {
        project.write(
                TestProject.SETTINGS,
                "{\"hooks\": %s, \"disabledHooks\": %s}".formatted(events("Stop", "own"), events("PreToolUse", "old")));
        assertThat(active()).isEmpty();
        assertThat(project.cli("lint").out()).contains("misplaced-hooks", "ignores this whole file");
    }

    @Test
    void modulesPutVerdictsInDoubt() {
        project.write("home/.claude/skills/gate/.claude-plugin/plugin.json", "{\"name\": \"gate\"}");
        project.write("home/.claude/skills/gate/hooks/hooks.json", "{\"modules\": [\"./register.js\"]}");
        assertThat(doubts()).singleElement().asString().contains("gate has modules");
        assertThat(project.cli("lint").out()).contains("unseen-plugin");
    }

    @Test
    void lintInAPluginsOwnFolderChecksThatPlugin() {
        project.write("project/.claude-plugin/plugin.json", "{\"name\": \"kit\", \"defaultEnabled\": false}");
        writeHooks("project/hooks/hooks.json", "${CLAUDE_PLUGIN_ROOT}/gone.sh");
        assertThat(project.cli("lint").out()).contains("hooks.json", "script-missing");
    }

    @Test
    void theCatalogueKnowsTheDocumentedTools() {
        assertThat(Catalogue.get("PreToolUse").values()).contains("Workflow", "Artifact", "RemoteTrigger");
    }
}
