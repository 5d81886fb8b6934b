package dev.hookstudio.replay;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.replay.git.OlderVersion;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a comparison finds, and how it reports what it could not compare. */
@Tag("sandbox")
class ComparisonTest {
    private final TestProject project;
    private final Sessions sessions;
    private final String log;

    ComparisonTest(@TempDir Path root) {
        project = new TestProject(root);
        sessions = new Sessions(project);
        log = sessions.log(Sessions.prompt("Ship it"), bash("ls"), bash("make publish"), Sessions.event("Stop"))
                .toString();
        sessions.guard("publish");
    }

    @Test
    void aGuardIsSwitchedOffBehindALink() throws Exception {
        shell("mv .claude agents; ln -s agents .claude; commit; echo '{}' >agents/settings.json");
        assertThat(compare().out()).contains("0 newly blocked, 1 no longer blocked");
    }

    @Test
    void aGuardLosesItsMode() throws Exception {
        shell("commit; chmod -x .claude/hooks/guard.sh");
        assertThat(compare().out()).contains("0 newly blocked, 1 no longer blocked");
    }

    @Test
    void aGuardIsSwitchedOffInASubmodule() throws Exception {
        shell("""
                mv .claude/hooks ../lib
                (cd ../lib; commit)
                git init -q
                git submodule -q add ../lib .claude/hooks
                commit
                cd .claude/hooks
                echo '#!/bin/sh' >guard.sh
                git commit -qam loosen
                """);
        assertThat(compare().out()).contains("0 newly blocked, 1 no longer blocked");
    }

    @Test
    void whatCouldNotBeComparedIsOnTheFirstLineAndInTheJson() throws Exception {
        shell("""
                mkdir ../lib
                (cd ../lib; touch a; commit)
                git init -q
                git submodule -q add ../lib lib
                commit
                git submodule -q deinit -f lib
                echo '{"torn' >>../log.jsonl
                """);
        assertThat(compare().out().lines().findFirst().orElseThrow())
                .contains("No certain change in 4 events. Not compared: the submodule lib is not checked out")
                .endsWith("1 unreadable record.");
        assertThat(lines("--against", "HEAD").get(4).at("/summary/gaps")).hasSize(2);
        assertThat(compare("--format", "markdown").out()).contains("Not everything could be compared", "submodule lib");
    }

    @Test
    void mendingAMisspeltEventIsAChangeAndLeavesNoGap() throws Exception {
        shell("""
                cp .claude/settings.json ..
                sed s/PreToolUse/preToolUse/ ../settings.json >.claude/settings.json
                commit
                cp ../settings.json .claude
                """);
        assertThat(compare().out()).contains("1 newly blocked").doesNotContain("Not compared");
    }

    @Test
    void aRewrittenInputIsAChangeUnlessItIsTheSameInput() throws Exception {
        sessions.log(bash("make test"), bash("make publish"));
        project.hook("PreToolUse", "true");
        shell("commit");
        project.hook(
                "PreToolUse",
                "echo '{\"hookSpecificOutput\": {\"hookEventName\": \"PreToolUse\", \"updatedInput\": {\"command\": \"make test\"}}}'");
        TestProject.Output output = compare();
        assertThat(output.exit()).isEqualTo(1);
        assertThat(output.out())
                .contains(
                        ", 1 with another input,", "- {\"command\":\"make publish\"}", "+ {\"command\":\"make test\"}");
    }

    @Test
    void changedTextIsShownApartAndFailsNoGate() throws Exception {
        project.hook("UserPromptSubmit", "echo Be brief");
        shell("commit");
        project.hook("UserPromptSubmit", "echo Be kind");
        TestProject.Output output = compare();
        assertThat(output.exit()).isZero();
        assertThat(output.out())
                .contains("No decision changes in 4 events. Not counted as a change: 1 with other text.")
                .contains("- Be brief", "+ Be kind");
        JsonNode step = lines("--against", "HEAD", "--filter", "is:different").get(0);
        assertThat(step.path("change").asText() + step.path("differs")).isEqualTo("same[\"toClaude\"]");
        assertThat(compare("--format", "markdown").out()).contains("For Claude: ` Be brief ` → ` Be kind `");
    }

    @Test
    void aNewDenyRuleIsAChange() throws Exception {
        shell("echo '{}' >.claude/settings.json; commit");
        project.write(TestProject.SETTINGS, "{\"permissions\": {\"deny\": [\"Bash(make publish *)\"]}}");
        assertThat(compare().out()).contains("1 newly blocked, 0 no longer blocked");
    }

    @Test
    void aLostBlockCountsThoughAnotherHandlerGaveNoAnswerBesideIt() throws Exception {
        project.write(
                TestProject.SETTINGS,
                "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"exit 2\"}, {\"type\": \"prompt\", \"prompt\": \"Safe?\"}]}]}}");
        shell("commit; echo '{}' >.claude/settings.json");
        assertThat(compare().out()).contains("0 newly blocked, 2 no longer blocked");
    }

    @Test
    void comparingRunsNoGitHookAndLeavesTheIndexAlone() throws Exception {
        project.write("project/.githooks/post-index-change", "#!/bin/sh\ntouch '" + project.root() + "/ran'\n");
        shell("""
                chmod +x .githooks/*
                commit
                git config core.hooksPath .githooks
                touch -t 200101010000 .claude/settings.json
                cp .git/index ../index
                """);
        assertThat(compare("--match-only").exit()).isZero();
        assertThat(project.root().resolve("ran")).doesNotExist();
        assertThat(project.root().resolve("project/.git/index"))
                .hasSameBinaryContentAs(project.root().resolve("index"));
    }

    @Test
    void theOlderFilesAreKeptOnDiskAndNotInMemory() throws Exception {
        shell("echo old >asset; commit; rm asset");
        Overlay older = OlderVersion.ref("HEAD", project.places()).overlay();
        Path folder = project.places().project();
        assertThat(older.written()).doesNotContainKey(folder.resolve("asset"));
        assertThat(older.onDisk(folder, folder.resolve("asset"))).hasContent("old");
    }

    @Test
    void aShallowCloneIsToldHowToFetchTheRef() throws Exception {
        shell("""
                commit
                git branch base
                touch a
                commit
                cd ..
                mv project origin
                git clone -q --depth=1 "file://$PWD/origin" project
                """);
        assertThat(project.cli("replay", log, "--against", "origin/base").err())
                .contains("shallow clone", "git fetch --depth=1 origin", "base:refs/remotes/origin/base");
    }

    @Test
    void comparingNoEventIsAFailure() throws Exception {
        shell("commit; mkdir .claude/logs; printf '{\"hook_event' >.claude/logs/a.jsonl");
        assertThat(project.cli("replay", "--against", "HEAD").exit()).isEqualTo(2);
        assertThat(compare("--only", "handler:absent.sh").err()).startsWith("No event was compared");
        assertThat(project.cli("replay", log, "--against-recorded").exit()).isEqualTo(2);
        assertThat(compare("--match-only", "--filter", "is:changed").exit()).isZero();
    }

    @Test
    void onlyTheEventsOfAHandlerOnEitherSideAreDispatched() throws Exception {
        shell("commit");
        project.hook("Stop", "exit 2");
        List<JsonNode> lines = lines("--against", "HEAD", "--only", "handler:guard.sh");
        assertThat(lines.subList(0, 2))
                .extracting(step -> step.path("number") + " in turn " + step.path("turn"))
                .containsExactly("2 in turn 1", "3 in turn 1");
        assertThat(Json.compact(lines.get(2))).startsWith("{\"summary\":{\"events\":2,\"changed\":1");
        assertThat(compare("--only", "exit:2").err()).contains("Use --filter");
    }

    @Test
    void onlyFindsAPermissionRequestHandlerBehindAGuard() {
        project.write(
                "project/.claude/settings.local.json",
                "{\"hooks\": {\"PermissionRequest\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"echo approver\"}]}]}}");
        assertThat(lines("--only", "handler:approver")
                        .get(2)
                        .at("/summary/events")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void onlyKeepsASkillsHooksActive() {
        project.write("project/.claude/skills/ship/SKILL.md", """
                ---
                name: ship
                hooks:
                  Stop:
                    - hooks:
                        - type: command
                          command: exit 2
                ---
                """);
        sessions.log(Sessions.event("UserPromptExpansion").with("command_name", "ship"), Sessions.event("Stop"));
        assertThat(project.cli("replay", log, "--only", "event:Stop").out())
                .startsWith("1 event, 0 denied, 1 blocked.");
    }

    @Test
    void theJsonSaysWhoRefusedARecordedCallAndWhy() {
        JsonNode recorded = Json.parse(project.cli(
                                "replay",
                                "src/test/resources/conformance/recordings/bug-fix/transcript",
                                "--only",
                                "--force",
                                "--format",
                                "json")
                        .out()
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .path("recorded");
        assertThat(recorded.path("outcome").asText() + " by "
                        + recorded.path("by").asText())
                .isEqualTo("denied by hook");
        assertThat(recorded.path("reason").asText()).contains("Force pushes go through review.");
    }

    @Test
    void aRecordedCallThatAsksOtherwiseIsCountedApart() {
        project.write(TestProject.SETTINGS, "{}");
        assertThat(project.cli(
                                "replay",
                                "src/test/resources/conformance/recordings/resumed-and-forked/transcript",
                                "--against-recorded")
                        .out())
                .containsPattern("Not counted as a change: \\d asked otherwise")
                .contains("Asked otherwise: PreToolUse", "runs → asks");
    }

    private TestProject.Output compare(String... more) {
        return project.cli(Stream.concat(Stream.of("replay", log, "--against", "HEAD"), Stream.of(more))
                .toArray(String[]::new));
    }

    private List<JsonNode> lines(String... more) {
        return project.cli(Stream.concat(Stream.of("replay", log, "--format", "json"), Stream.of(more))
                        .toArray(String[]::new))
                .out()
                .lines()
                .map(Json::parse)
                .toList();
    }

    private void shell(String commands) throws Exception {
        sessions.shell(commands);
    }
}
