package dev.hookstudio.bench.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpectationTest {
    private static final String ALLOWS = """
      {"type": "command", "command": "echo '{\\"hookSpecificOutput\\": {\\"hookEventName\\": \\"PreToolUse\\", \\"permissionDecision\\": \\"allow\\"}}'"}""";
    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    @Tag("sandbox")
    void aNewCaseExpectsTheOutcomeAndFailsOnceTheRuleIsGone() throws Exception {
        project.write(TestProject.SETTINGS, """
        {"permissions": {"deny": ["Bash(make *)"]}, "hooks": {"PreToolUse": [{"hooks": [%s]}]}}""".formatted(ALLOWS));
        Trace denied = project.run(TestProject.bash("make deploy"));
        Expectation expect = Expectation.of(denied);
        assertThat(expect.outcome()).contains(CallVerdict.DENIED);

        assertThat(expect.check(denied)).isEmpty();

        project.handler("PreToolUse", Json.parse(ALLOWS));
        assertThat(expect.check(project.run(TestProject.bash("make deploy"))))
                .contains(new Expectation.Mismatch("outcome", "denied", "runs", "expected denied, actual runs"));
    }

    @Test
    @Tag("sandbox")
    void aNewCaseHoldsWithoutThePersonalLayersAndWithALogger() throws Exception {
        project.hook("PreToolUse", "grep -q force || exit 0; printf 'Use a PR.\\nPid %s' $$ >&2; exit 2");
        project.write("home/.claude/settings.json", """
{"permissions": {"allow": ["Bash(make *)"]}, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo '{\\"systemMessage\\": \\"Mine\\"}'"}]}]}}""");
        Expectation denies = Expectation.of(project.run(TestProject.bash("git push --force")));
        Expectation passes = Expectation.of(project.run(TestProject.bash("make all")));
        assertThat(denies.json()).isEqualTo(Json.parse("{\"outcome\": \"denied\", \"toClaude\": [\"Use a PR.\"]}"));
        assertThat(passes).isEqualTo(Expectation.outcome("passes"));

        project.write("home/.claude/settings.json", "{}");
        project.write("project/.claude/settings.local.json", """
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "cat >> calls.log"}]}]}}""");
        assertThat(denies.check(project.run(TestProject.bash("git push --force"))))
                .isEmpty();
        assertThat(passes.check(project.run(TestProject.bash("make all")))).isEmpty();
        assertThat(passes.check(project.run(TestProject.bash("make force"))))
                .containsExactly(new Expectation.Mismatch(
                        "outcome", "passes", "denied", "expected runs or asks, actual denied"));
    }

    @Test
    @Tag("sandbox")
    void anExitCodeHoldsForEveryHandlerOfThatName() throws Exception {
        project.write("project/a/guard.sh", "exit 1");
        project.write("project/b/guard.sh", "exit 0");
        project.write(TestProject.SETTINGS, """
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh a/guard.sh"}, {"type": "command", "command": "sh b/guard.sh"}]}]}}""");
        assertThat(new Expectation(Json.parse("{\"exitCodes\": {\"guard.sh\": 0}}"))
                        .check(project.run(TestProject.bash("ls"))))
                .containsExactly(new Expectation.Mismatch("exit code of guard.sh", "0", "1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"guard.sh", "env.sh"})
    @Tag("sandbox")
    void aHandlerIsKnownByItsNameAndByItsFormerOne(String name) throws Exception {
        project.write("project/env.sh", "");
        project.write("project/guard.sh", "exit 2");
        project.hook("PreToolUse", ". ./env.sh && sh ./guard.sh");
        var expect = new Expectation(Json.parse("{\"ran\": [\"%1$s\"], \"exitCodes\": {\"%1$s\": 2}}".formatted(name)));
        assertThat(expect.check(project.run(TestProject.bash("ls")))).isEmpty();
    }

    @Test
    @Tag("sandbox")
    void aCaseWithoutAnOutcomeIsAboutTheCallsOwnHooksAlone() throws Exception {
        project.handler("PermissionRequest", Json.parse("{\"type\": \"prompt\", \"prompt\": \"May it run?\"}"));
        project.write("project/.claude/settings.local.json", """
        {"permissions": {"deny": ["Bash(rm *)"]}, "hooks": {"PermissionRequest": [{"hooks": [{"type": "http", "url": "http://approver.invalid/"}]}]}}""");
        var hooksOnly = new Expectation(Json.object().put("decision", "none"));
        assertThat(hooksOnly.check(project.run(TestProject.bash("rm a")))).isEmpty();
        Trace asking = project.run(TestProject.bash("make"));
        assertThat(hooksOnly.check(asking)).isEmpty();
        assertThat(new Expectation(Json.object().put("outcome", "unknown")).check(asking))
                .isNotEmpty()
                .allMatch(mismatch -> mismatch.expected().equals("an answer"));
    }

    @Test
    @Tag("sandbox")
    void aLayerThatCannotBeReadFailsACaseAndIsNamed() throws Exception {
        project.write("project/.claude/settings.local.json", "{" + " ".repeat(20 << 20) + "}");
        assertThat(new Expectation(Json.object().put("decision", "none")).check(project.run(TestProject.bash("ls"))))
                .singleElement()
                .asString()
                .contains("incomplete", "settings.local.json");
    }

    @Test
    void anOutcomeOfAnEventThatHasNoneIsRefusedWithItsLine() {
        Path file = project.write(
                "project/.hook-studio/cases/a.json",
                "{\"version\": 1, \"event\": {\"hook_event_name\": \"Stop\"},\n\"expect\": {\"outcome\": \"denied\"}}");
        assertThatThrownBy(() -> new CaseFiles(project.load().view()).read(file))
                .hasMessageContainingAll("a.json:2", "only PreToolUse");
    }
}
