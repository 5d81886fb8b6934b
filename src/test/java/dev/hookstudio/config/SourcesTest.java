package dev.hookstudio.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The statements of the protocol about layers that no recorded case covers. */
class SourcesTest {
    private static final String EVENTS =
            "{\"PreToolUse\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"%s\"}]}]}";
    private static final String SETTINGS = "{\"hooks\": " + EVENTS + "}";
    private static final String HOOKS = "hooks: " + EVENTS + "\n";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void start() {
        project = new TestProject(root);
    }

    private List<String> active(Path start) {
        return Configuration.load(project.places().withProject(start)).handlers().stream()
                .filter(Handler::isActive)
                .map(handler -> (handler.source().owner() + " " + handler.target()).strip())
                .toList();
    }

    private List<String> active() {
        return active(project.places().project());
    }

    private void install(String marketplaceEntry) {
        project.write(
                "home/.claude/plugins/installed_plugins.json",
                "{\"plugins\": {\"guard@team\": [{\"installPath\": \"cache/guard\"}]}}");
        project.write("home/.claude/plugins/cache/guard/README.md", "");
        project.write("home/.claude/plugins/known_marketplaces.json", "{\"team\": {\"installLocation\": \"team\"}}");
        project.write("home/.claude/plugins/team/.claude-plugin/marketplace.json", """
                {"name": "team", "owner": {"name": "Shop"}, "plugins": [{"name": "other"}, %s]}""".formatted(marketplaceEntry));
        project.write("home/.claude/settings.json", "{\"enabledPlugins\": {\"guard@team\": true}}");
    }

    @Test
    void aSubfolderGetsTheLocalFileOfItsRepositoryButNotItsProjectFile() {
        project.write("project/.claude/settings.local.json", SETTINGS.formatted("local"));
        project.write(TestProject.SETTINGS, SETTINGS.formatted("shared"));
        assertThat(active(root.resolve("project/api"))).isEmpty();
        project.write("project/.git/HEAD", "");
        assertThat(active(root.resolve("project/api"))).containsExactly("local");
    }

    @Test
    void aHomeThatIsARepositoryHasNoLocalFile() {
        project.write("home/.git/HEAD", "");
        project.write("home/.claude/settings.local.json", SETTINGS.formatted("local"));
        assertThat(active(root.resolve("home/shop"))).isEmpty();
    }

    @Test
    void aMainCheckoutCountsOnlyIfItKnowsTheWorktree() {
        project.write("main/.claude/settings.local.json", SETTINGS.formatted("local"));
        project.write("main/.git/worktrees/fix/commondir", "../..\n");
        project.write("project/.git", "gitdir: ../main/.git/worktrees/fix\r\n");
        assertThat(project.load().effective().folders()).doesNotContain(root.resolve("main"));
        project.write("main/.git/worktrees/fix/gitdir", root.resolve("project/.git") + "\n");
        assertThat(project.load().effective().folders()).contains(root.resolve("main"));
        assertThat(active()).containsExactly("local");
    }

    @Test
    void aPluginHasTheHooksOfItsMarketplaceEntryAndItsSkillsButNotOfItsAgents() {
        install("{\"name\": \"guard\", \"hooks\": " + EVENTS.formatted("listed") + "}");
        project.write(
                "home/.claude/plugins/cache/guard/skills/ship/SKILL.md", "---\n" + HOOKS.formatted("skill") + "---\n");
        project.write(
                "home/.claude/plugins/cache/guard/agents/a.md",
                "---\nname: reader\ndescription: Reads\n" + HOOKS.formatted("agent") + "---\n");
        assertThat(active()).containsExactly("guard listed", "guard:ship skill");
        assertThat(project.load().owners(Layer.AGENT)).containsExactly("guard:reader");
    }

    @Test
    void pluginOnlyCustomizationSparesPluginsAndManaged() {
        install("{\"name\": \"guard\", \"hooks\": " + EVENTS.formatted("listed") + "}");
        project.write(
                "managed/managed-settings.json",
                "{\"strictPluginOnlyCustomization\": true, \"hooks\": " + EVENTS.formatted("policy") + "}");
        project.write("project/.claude/commands/ship.md", "---\n" + HOOKS.formatted("command") + "---\n");
        assertThat(active()).containsExactly("policy", "guard listed");
    }

    @Test
    void aPluginInASkillsFolderIsOnUntilItIsSwitchedOff() {
        project.write(
                "project/.claude/skills/x/.claude-plugin/plugin.json",
                "{\"name\": \"guard\", \"hooks\": " + EVENTS.formatted("inline") + "}");
        assertThat(active()).containsExactly("guard inline");
        project.write(TestProject.SETTINGS, "{\"enabledPlugins\": {\"guard@skills-dir\": false}}");
        assertThat(active()).isEmpty();
    }

    @Test
    @Tag("sandbox")
    void aPluginsDataFolderExistsForItsHandlerAndNotOnDisk() throws InterruptedException {
        project.write(
                "project/.claude/skills/x/.claude-plugin/plugin.json",
                "{\"name\": \"guard\", \"hooks\": "
                        + EVENTS.formatted(
                                "[ -d $CLAUDE_PLUGIN_DATA ] && [ $CLAUDE_CODE_CHILD_SESSION = 1 ] && [ $CLAUDE_PID ] && exit 2")
                        + "}");
        assertThat(project.run(TestProject.bash("ls")).decision()).isEqualTo(Decision.BLOCK);
        assertThat(root.resolve("home/.claude/plugins")).doesNotExist();
    }

    @Test
    void aDescriptionThatWrapsWithoutIndentationLosesTheHooks() {
        String skill = "---\r\ndescription: Ships the shop\r\n%swhen asked\r\n\r\n# note\r\n" + HOOKS.formatted("skill")
                + "---\r\n";
        project.write("project/.claude/skills/ship/SKILL.md", skill.formatted("  "));
        assertThat(active()).containsExactly("ship skill");
        project.write("project/.claude/skills/ship/SKILL.md", skill.formatted(""));
        assertThat(active()).isEmpty();
        assertThat(project.cli("lint").out()).contains("not indented");
    }

    @Test
    void whatTheStudioCannotReadIsListedAndWhatClaudeCodeRefusesIsNot() {
        project.write(TestProject.SETTINGS, "{,}");
        assertThat(project.load().effective().unread()).isEmpty();
        String deep = "{\"a\":".repeat(300) + "1" + "}".repeat(300);
        project.write(TestProject.SETTINGS, deep);
        project.write("home/.claude/plugins/installed_plugins.json", deep);
        assertThat(project.load().effective().unread())
                .containsExactly(
                        "the studio could not read .claude/settings.json",
                        "the studio could not read ~/.claude/plugins/installed_plugins.json");
    }

    @Test
    void listShowsPermissionRules() {
        project.write(TestProject.SETTINGS, "{\"permissions\": {\"deny\": [\"Bash(rm *)\"]}}");
        assertThat(project.cli("list").out()).contains("on   Project deny Bash(rm *)  (.claude/settings.json:1)");
        assertThat(project.cli("list", "--format", "json")
                        .json()
                        .at("/rules/0/rule")
                        .asText())
                .isEqualTo("Bash(rm *)");
    }
}
