package dev.hookstudio.dispatch;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.FileView;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class CallOutcomeTest {
    private static final String ALLOW =
            "echo '{\"hookSpecificOutput\": {\"hookEventName\": \"PreToolUse\", \"permissionDecision\": \"allow\"}}'";
    private static final String LOCAL = "project/.claude/settings.local.json";

    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void aDenyRuleBeatsAHookThatAllowsAndTheVerdictSaysSo() throws InterruptedException {
        project.write("project/guard.sh", "#!/bin/sh\n" + ALLOW + "\n");
        project.hook("PreToolUse", "./guard.sh");
        project.write(LOCAL, "{\"permissions\": {\"deny\": [\n\"Bash(rm *)\"]}}");
        Trace trace = project.run(bash("rm -r build"));
        assertThat(trace.verdict())
                .isEqualTo("Denied by the rule Bash(rm *) in Local. guard.sh allowed it, but a deny rule wins.");
        JsonNode json = TraceJson.of(trace);
        assertThat(json.path("decision").asText()).isEqualTo("allow");
        assertThat(Stream.of("result", "by", "rule", "layer", "line")
                        .map(key -> json.path("outcome").path(key).asText()))
                .containsExactly("denied", "rule", "Bash(rm *)", "local", "2");
    }

    @Test
    void aPermissionRequestHookIsToldWhatAlwaysAllowWouldSave() throws InterruptedException {
        project.hook("PermissionRequest", """
                grep -qF '"ruleContent":"gh pr *"' &&
                echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}'
                """);
        assertThat(project.run(bash("gh pr view 1")).verdict()).startsWith("Runs");
        assertThat(project.run(bash("gh run list")).verdict()).startsWith("Asks");
    }

    @Test
    void aRewriteThatEscapesADenyRuleNamesThatRule() throws InterruptedException {
        project.hook("PreToolUse", """
                echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "ls"}}}'
                """);
        project.write(LOCAL, "{\"permissions\": {\"deny\": [\"Bash(git push *)\"]}}");
        assertThat(project.run(bash("git push")).verdict()).startsWith("Runs").contains("Bash(git push *)");
        assertThat(project.run(bash("git status")).verdict()).doesNotContain("Bash(git push *)");
    }

    @Test
    void noHookSeesACallWhoseToolIsDenied() throws InterruptedException {
        project.hook("PreToolUse", "exit 2");
        project.write(LOCAL, "{\"permissions\": {\"deny\": [\"Bash\"]}}");
        Trace trace = project.run(bash("ls"));
        assertThat(trace.chosen()).isEmpty();
        assertThat(trace.verdict()).endsWith("No hook sees the call.");
    }

    @Test
    void aPermissionRequestHookAnswersOnlyWhereTheUserWouldBeAsked() throws InterruptedException {
        project.hook(
                "PermissionRequest",
                "echo '{\"hookSpecificOutput\": {\"hookEventName\": \"PermissionRequest\", \"decision\": {\"behavior\": \"deny\", \"message\": \"Not now.\"}}}'");
        Trace asked = project.run(bash("make"));
        assertThat(asked.ruling().orElseThrow().callVerdict()).isEqualTo(CallVerdict.DENIED);
        assertThat(asked.decision()).isEqualTo(Decision.NONE);
        assertThat(asked.toClaude()).containsExactly("Not now.");
        assertThat(project.run(bash("ls")).allRuns()).isEmpty();
    }

    @Test
    void aMissingAnswerLeavesACallUnknownUnlessARuleDeniesIt() throws InterruptedException {
        project.handler("PreToolUse", Json.object().put("type", "prompt").put("prompt", "Safe?"));
        project.write(LOCAL, "{\"permissions\": {\"deny\": [\"Bash(rm *)\"]}}");
        assertThat(project.run(bash("ls")).ruling().orElseThrow().callVerdict()).isEqualTo(CallVerdict.UNKNOWN);
        assertThat(project.run(bash("rm a")).ruling().orElseThrow().callVerdict())
                .isEqualTo(CallVerdict.DENIED);
    }

    @Test
    void aLayerThatTheStudioCannotReadLeavesTheResultIncomplete() throws InterruptedException {
        project.write(TestProject.SETTINGS, "{\"x\": \"" + "y".repeat(FileView.MAX_BYTES) + "\"}");
        Trace trace = project.run(bash("ls"));
        assertThat(trace.incomplete()).isTrue();
        assertThat(trace.verdict()).startsWith("Unknown").contains("settings.json");
    }

    @Test
    void aModeOfALaterReleaseIsNotTakenForTheDefault() throws InterruptedException {
        assertThat(project.run(bash("make").with("permission_mode", "later")).verdict())
                .startsWith("Unknown: the studio does not know the mode later");
    }
}
