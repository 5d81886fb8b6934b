package dev.hookstudio.config.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.PermissionRule;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each setting here was given to Claude Code 2.1.358. */
class ValueTypesTest {
    private static final String MANAGED = "managed/managed-settings.json";
    private static final String SERVER = "home/.claude/remote-settings.json";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void start() {
        project = new TestProject(root);
    }

    private void writeGuard(String file, String command, String setting) {
        project.write(file, """
                {%s, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "%s"}]}]}}
                """.formatted(setting, command));
    }

    private List<String> active() {
        return project.load().handlers().stream()
                .filter(Handler::isActive)
                .map(Handler::target)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"cleanupPeriodDays\": \"90\"",
                "\"cleanupPeriodDays\": 0",
                "\"sandbox\": true",
                "\"sandbox\": {\"network\": {\"deniedDomains\": \"a.com\"}}",
                "\"permissions\": {\"additionalDirectories\": \"../lib\"}",
                "\"permissions\": {\"defaultMode\": \"delegate\"}",
                "\"statusLine\": {\"command\": \"date\"}",
                "\"enabledPlugins\": {\"a@b\": \"true\"}",
                "\"verbose\": null"
            })
    void aWrongTypeCostsTheWholeFileButInManagedOnlyItself(String setting) {
        writeGuard(TestProject.SETTINGS, "project", setting);
        writeGuard(MANAGED, "managed", setting);
        assertThat(active()).containsExactly("managed");
        assertThat(project.cli("lint").out()).contains("malformed-entry", "ignores this whole file");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"effortLevel\": \"max\"",
                "\"theme\": 5",
                "\"env\": {\"A\": 1, \"B\": null}",
                "\"enabledMcpjsonServers\": \"tickets\"",
                "\"permissions\": {\"defaultMode\": \"manual\", \"deny\": [5]}",
                "\"allowManagedHooksOnly\": null",
                "\"subagentStatusLine\": \"date\"",
                "\"permissions.allow\": 5"
            })
    void whatClaudeCodeForgivesLeavesTheFileAlive(String setting) {
        writeGuard(TestProject.SETTINGS, "project", setting);
        assertThat(active()).containsExactly("project");
        assertThat(project.load().troubles()).isEmpty();
    }

    @Test
    void aQuotedNumberIsFixed() {
        writeGuard(TestProject.SETTINGS, "true", "\"cleanupPeriodDays\": \"90\"");
        project.cli("lint", "--fix");
        assertThat(project.read(TestProject.SETTINGS)).contains("\"cleanupPeriodDays\": 90,");
    }

    @Test
    void aMistypedLockInManagedIsOnUnlessItSaysFalse() {
        project.hook("PreToolUse", "project");
        writeGuard(MANAGED, "managed", "\"allowManagedHooksOnly\": \"true\"");
        assertThat(active()).containsExactly("managed");
        writeGuard(MANAGED, "managed", "\"allowManagedHooksOnly\": \"false\"");
        assertThat(active()).containsExactly("managed", "project");
    }

    @Test
    void managedAllowsNothingBesideRestrictionsThatCannotBeRead() {
        project.write(MANAGED, """
                {"permissions": {"ask": "Bash", "allow": ["Read"], "deny": ["Edit"]}}""");
        assertThat(project.load().effective().permissions().rules())
                .filteredOn(rule -> rule.inactive() == null)
                .extracting(PermissionRule::text)
                .containsExactly("Edit");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"hooks\": {},}",
                "[]",
                "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [{\"type\": \"command\"}]}]}}"
            })
    void aBrokenManagedFileKeepsClaudeCodeFromStarting(String text) {
        project.write(MANAGED, text);
        Configuration config = project.load();
        assertThat(config.troubles()).singleElement().asString().contains("refuses to start");
        assertThat(config.effective().unread()).singleElement().asString().contains("refuses to start");
    }

    @Test
    void aServersPolicyTakesThePlaceOfTheManagedFilesUnlessItMerges() {
        project.hook("PreToolUse", "project");
        writeGuard(MANAGED, "managed", "\"model\": \"opus\"");
        project.write(SERVER, "{}");
        assertThat(active()).containsExactly("managed", "project");
        writeGuard(SERVER, "server", "\"allowManagedHooksOnly\": true");
        assertThat(active()).containsExactly("server");
        writeGuard(SERVER, "server", "\"managedSourcesBehavior\": \"merge\"");
        assertThat(active()).containsExactly("managed", "server", "project");
    }
}
