package dev.hookstudio.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hookstudio.Endpoint;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fix ends its finding, and leaves hooks that do what was meant. JSON here has ' for ". */
@Tag("sandbox")
class FixesTest {
    private static final String LOCAL = "project/.claude/settings.local.json";
    private static final String DENY = "{'type': 'command', 'command': 'echo No >&2; exit 2'}";
    private static final String GROUP = "{'hooks': [" + DENY + "]}";
    private static final String SCRIPT = "#!/bin/sh\necho No >&2\nexit 2\n";
    private static final HookEvent PUSH = TestProject.bash("git push");

    private TestProject project;

    @BeforeEach
    void scratch(@TempDir Path root) {
        project = new TestProject(root.resolve("a shop"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aGuardInAFaultyFileStartsToBlock(String title, String settings) throws InterruptedException {
        write(TestProject.SETTINGS, settings.replace("GROUP", GROUP).replace("DENY", DENY));
        assertDecisions(title, PUSH, Decision.NONE, Decision.BLOCK);
    }

    static Stream<Arguments> aGuardInAFaultyFileStartsToBlock() {
        return Stream.of(
                arguments("Make it strict JSON", "{ /* ours */ 'hooks': {'PreToolUse': [GROUP,]}}"),
                arguments("Rename it to PreToolUse", "{'hooks': {'PreToolUs': [GROUP]}}"),
                arguments("Rename it to PreToolUse", "{'hooks': {'PreToolUse': [], 'preToolUse': [GROUP]}}"),
                arguments("Merge the two", "{'hooks': {'PreToolUse': [GROUP], 'PreToolUse': []}}"),
                arguments(
                        "Write false without quotes", "{'disableAllHooks': 'false', 'hooks': {'PreToolUse': [GROUP]}}"),
                arguments("Put it in a list of groups", "{'hooks': {'PreToolUse': DENY}}"),
                arguments("Give it a \"hooks\" list", "{'hooks': {'PreToolUse': [DENY]}}"),
                arguments("Remove the matcher", "{'hooks': {'PreToolUse': [{'matcher': null, 'hooks': [DENY]}]}}"),
                arguments(
                        "Join the names with |",
                        "{'hooks': {'PreToolUse': [{'matcher': ['Edit', 'Bash'], 'hooks': [DENY]}]}}"),
                arguments("Move it under \"hooks\"", "{'PreToolUse': [GROUP]}"),
                arguments("Move them under \"hooks\"", "{'Hooks': {'PreToolUse': [GROUP]}}"),
                arguments("Change it to Bash", "{'hooks': {'PreToolUse': [{'matcher': 'bash', 'hooks': [DENY]}]}}"),
                arguments(
                        "Change it to Edit|Bash",
                        "{'hooks': {'PreToolUse': [{'matcher': 'Edit Bash', 'hooks': [DENY]}]}}"),
                arguments("Change it to Bash", "{'hooks': {'PreToolUse': [{'matcher': '(?i)bash', 'hooks': [DENY]}]}}"),
                arguments("Change it to ^Bash$", "{'hooks': {'PreToolUse': [{'matcher': '^bash$', 'hooks': [DENY]}]}}"),
                arguments(
                        "Match Bash, and move the rule to \"if\"",
                        "{'hooks': {'PreToolUse': [{'matcher': 'Bash(git *)', 'hooks': [DENY]}]}}"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aFaultyHandlerIsFixed(String title, String handler, Decision before, Decision after)
            throws InterruptedException {
        project.write("project/guard.sh", SCRIPT);
        settings("PreToolUse", handler);
        assertDecisions(title, PUSH, before, after);
    }

    static Stream<Arguments> aFaultyHandlerIsFixed() {
        return Stream.of(
                arguments("Make it a command handler", "'exit 2'", "NONE", "BLOCK"),
                arguments("Set \"type\" to command", "{'command': 'exit 2'}", "NONE", "BLOCK"),
                arguments(
                        "Write 5 without quotes",
                        "{'type': 'command', 'command': 'exit 2', 'timeout': '5'}",
                        "NONE",
                        "BLOCK"),
                arguments(
                        "Change it to Bash",
                        "{'type': 'command', 'command': 'exit 2', 'if': 'bash(git *)'}",
                        "NONE",
                        "BLOCK"),
                arguments(
                        "Run it in the foreground",
                        "{'type': 'command', 'command': 'exit 2', 'async': true}",
                        "NONE",
                        "BLOCK"),
                arguments(
                        "Rename it to onFailure",
                        "{'type': 'command', 'command': 'false', 'on_failure': 'block'}",
                        "NONE",
                        "BLOCK"),
                arguments(
                        "Remove the handler",
                        "{'type': 'command', 'command': 'exit 2', 'enabled': false}",
                        "BLOCK",
                        "NONE"),
                arguments(
                        "Remove the field",
                        "{'type': 'command', 'command': 'exit 2', 'priority': 1}",
                        "BLOCK",
                        "BLOCK"),
                arguments(
                        "Remove \"once\"", "{'type': 'command', 'command': 'exit 2', 'once': true}", "BLOCK", "BLOCK"),
                arguments(
                        "Remove the ignored one",
                        "{'type': 'command', 'command': 'true', 'command': 'exit 2'}",
                        "BLOCK",
                        "BLOCK"),
                arguments(
                        "Put it in double quotes",
                        "{'type': 'command', 'command': '$CLAUDE_PROJECT_DIR/guard.sh'}",
                        "NONE",
                        "BLOCK"),
                arguments("Call guard.sh", "{'type': 'command', 'command': './gaurd.sh'}", "NONE", "BLOCK"),
                arguments("Use forward slashes", "{'type': 'command', 'command': '.\\\\guard.sh'}", "NONE", "BLOCK"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aFaultyScriptIsFixed(String title, String body, Decision before, Decision after) throws InterruptedException {
        script("guard.sh", "#!/bin/sh\n" + body + "\n");
        assertDecisions(title, PUSH, before, after);
    }

    static Stream<Arguments> aFaultyScriptIsFixed() {
        return Stream.of(
                arguments("Exit 2", "echo Blocked >&2; exit 1", "NONE", "BLOCK"),
                arguments("Read tool_name", """
                        if [ "$(jq -r .toolName)" = Bash ]; then exit 2; fi
                        """, "NONE", "BLOCK"),
                arguments("Read command", """
                        if [ "$(jq -r .tool_input.cmd)" != null ]; then exit 2; fi
                        """, "NONE", "BLOCK"),
                arguments("Read .tool_name from stdin with jq", """
                        if [ "$CLAUDE_TOOL_NAME" = Bash ]; then exit 2; fi
                        """, "NONE", "BLOCK"),
                arguments("Write block", """
                        echo '{"decision": "deny"}'
                        """, "NONE", "BLOCK"),
                arguments("Add hookEventName", """
                        echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'
                        """, "NONE", "BLOCK"),
                arguments("Remove the approval", """
                        if grep -q sudo; then exit 2; fi
                        echo '{"decision": "approve"}'
                        """, "ALLOW", "NONE"));
    }

    @Test
    void aScriptBecomesExecutable() throws InterruptedException {
        script("noexec.sh", SCRIPT);
        assertDecisions("Make it executable", PUSH, Decision.NONE, Decision.BLOCK);
    }

    @Test
    void aScriptLosesItsCarriageReturns() throws InterruptedException {
        script("guard.sh", SCRIPT.replace("\n", "\r\n"));
        assertDecisions("Use LF line ends", PUSH, Decision.NONE, Decision.BLOCK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'./guard.sh'", "'./guard.sh', 'args': []", "'bash', 'args': ['./guard.sh']"})
    void aScriptIsFoundFromEveryFolder(String command) throws InterruptedException {
        project.write("project/guard.sh", SCRIPT);
        Path folder = project.write("project/src/cart.js", "").getParent();
        settings("PreToolUse", "{'type': 'command', 'command': " + command + "}");
        assertDecisions(
                "Start from $CLAUDE_PROJECT_DIR", PUSH.with("cwd", folder.toString()), Decision.NONE, Decision.BLOCK);
    }

    @Test
    void hooksMoveOutOfAFileThatIsNotRead() throws InterruptedException {
        write("project/.claude/hooks.json", "{'hooks': {'PreToolUse': [" + GROUP + "]}}");
        assertDecisions("Move them to .claude/settings.json", PUSH, Decision.NONE, Decision.BLOCK);
    }

    @Test
    void aServersNameBecomesAPatternForItsTools() throws InterruptedException {
        write(TestProject.SETTINGS, "{'hooks': {'PreToolUse': [{'matcher': 'mcp__db', 'hooks': [" + DENY + "]}]}}");
        assertDecisions(
                "Change it to mcp__db__.*", PUSH.with("tool_name", "mcp__db__drop"), Decision.NONE, Decision.BLOCK);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aGuardThatAnotherLayerDisarmedBlocksAgain(String title, String local) throws InterruptedException {
        project.hook("PreToolUse", "exit 2");
        write(LOCAL, local);
        assertDecisions(title, PUSH, Decision.NONE, Decision.BLOCK);
    }

    static Stream<Arguments> aGuardThatAnotherLayerDisarmedBlocksAgain() {
        return Stream.of(
                arguments("Remove the setting", "{'disableAllHooks': true}"),
                arguments(
                        "Remove this copy",
                        "{'hooks': {'PreToolUse': [{'hooks': [{'type': 'command', 'command': 'exit 2', 'async': true}]}]}}"));
    }

    @Test
    void aHandlerThatRanTwiceRunsOnce() throws InterruptedException {
        script("guard.sh", SCRIPT);
        write(LOCAL, project.read(TestProject.SETTINGS).replace("$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}"));
        assertThat(project.run(PUSH).chosen()).hasSize(2);
        apply("Remove this copy");
        assertThat(project.run(PUSH).chosen()).hasSize(1);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void aStopHookIsFixed(String title, String group, Decision before, Decision after) throws InterruptedException {
        write(TestProject.SETTINGS, "{'hooks': {'Stop': [" + group + "]}}");
        var stop = new HookEvent(Json.object().put("hook_event_name", "Stop").put("stop_hook_active", true));
        assertDecisions(title, stop, before, after);
    }

    static Stream<Arguments> aStopHookIsFixed() {
        return Stream.of(
                arguments(
                        "Remove \"if\"",
                        "{'hooks': [{'type': 'command', 'command': 'exit 2', 'if': 'Bash'}]}",
                        "NONE",
                        "BLOCK"),
                arguments(
                        "Remove the matcher",
                        "{'matcher': 'Bash', 'hooks': [{'type': 'command', 'command': 'exit 2'}]}",
                        "BLOCK",
                        "BLOCK"),
                arguments(
                        "Remove \"onFailure\"",
                        "{'hooks': [{'type': 'command', 'command': 'false', 'onFailure': 'block'}]}",
                        "NONE",
                        "NONE"),
                arguments(
                        "Let go the second time",
                        "{'hooks': [{'type': 'command', 'command': 'exit 2'}]}",
                        "BLOCK",
                        "NONE"));
    }

    @Test
    void millisecondsBecomeSeconds() {
        settings("PreToolUse", "{'type': 'command', 'command': 'true', 'timeout': 30000}");
        apply("Change it to 30");
        assertThat(project.load().handlers().get(0).timeout(Catalogue.get("PreToolUse")))
                .isEqualTo(30);
    }

    @Test
    void anAllowedVariableReachesItsHeader() throws Exception {
        try (var endpoint = new Endpoint(200, "")) {
            write(LOCAL, "{'env': {'TEAM': 'shop'}}");
            settings(
                    "PreToolUse",
                    "{'type': 'http', 'url': 'http://127.0.0.1:" + endpoint.port()
                            + "', 'headers': {'Team': '$TEAM'}}");
            apply("Allow TEAM");
            project.cli(
                    "run",
                    project.write("event.json", Json.compact(PUSH.input())).toString(),
                    "--allow-network");
            assertThat(endpoint.requests.get(0).getFirst("Team")).isEqualTo("shop");
        }
    }

    private void write(String name, String json) {
        project.write(name, json.replace('\'', '"'));
    }

    private void settings(String event, String handler) {
        write(TestProject.SETTINGS, "{'hooks': {'" + event + "': [{'matcher': 'Bash', 'hooks': [" + handler + "]}]}}");
    }

    private void script(String name, String text) {
        project.write("project/" + name, text);
        settings("PreToolUse", "{'type': 'command', 'command': '\\'$CLAUDE_PROJECT_DIR\\'/" + name + "'}");
    }

    private void assertDecisions(String title, HookEvent event, Decision before, Decision after)
            throws InterruptedException {
        assertThat(project.run(event).decision()).isEqualTo(before);
        apply(title);
        assertThat(project.run(event).decision()).isEqualTo(after);
    }

    private void apply(String title) {
        List<Finding> fixable = LinterTest.lint(project.load()).stream()
                .filter(finding -> finding.fix() != null)
                .toList();
        assertThat(fixable).extracting(finding -> finding.fix().title()).contains(title);
        Finding finding = fixable.stream()
                .filter(one -> one.fix().title().equals(title))
                .findFirst()
                .orElseThrow();
        var drafts = new Drafts(project.places(), project.studioHome());
        drafts.change(finding.fix().change());
        drafts.saveAll();
        assertThat(LinterTest.lint(project.load())).extracting(Finding::id).doesNotContain(finding.id());
    }
}
