package dev.hookstudio.replay.why;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.SkipListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhyCommandTest {
    private static final String RECORDINGS = "src/test/resources/conformance/recordings/";
    /** Recorded from Claude Code 2.1.358, with hooks that deny, ask, fail and time out. */
    private static final String OBJECTIONS = "src/test/resources/transcripts/objections.jsonl";

    private static final String DENIAL = """
            {"type":"assistant","sessionId":"s","cwd":"/srv/shop","timestamp":"%1$s","message":{"content":[{"type":"tool_use","id":"t","name":"Bash","input":{"command":"%2$s"}}]}}
            {"type":"user","sessionId":"s","message":{"content":[{"type":"tool_result","tool_use_id":"t","is_error":true,"content":"PreToolUse:Bash hook error: Not %2$s"}]}}
            """;

    private final TestProject project;

    WhyCommandTest(@TempDir Path root) {
        project = new TestProject(root);
    }

    @Test
    void aTeammatesTranscriptTellsWhoDeniedAndWhyWithoutRunningAnything() {
        project.hook("PreToolUse", "touch " + project.root().resolve("ran"));
        assertThat(project.cli("why", RECORDINGS + "bug-fix/transcript").out())
                .contains(
                        "Denied by G.sh",
                        "git push --force",
                        "> Force pushes go through review.",
                        "not in this project");
        assertThat(project.root().resolve("ran")).doesNotExist();
    }

    @Test
    void everyKindOfObjectionIsListedNewestFirst() {
        assertThat(entries(OBJECTIONS))
                .extracting(entry -> String.join(
                                " ",
                                entry.at("/event/hook_event_name").asText(),
                                entry.path("outcome").asText(),
                                entry.path("by").asText(),
                                entry.path("reason").asText().replaceFirst(" (—|has|with) .*", ""))
                        .strip())
                .containsExactly(
                        "PostToolUse halted hook Enough.",
                        "UserPromptSubmit error hook Exit 1: Prompt check broke.",
                        "UserPromptSubmit denied hook No such prompts.",
                        "Stop error hook Exit 1: Stop check broke.",
                        "Stop blocked hook Run the tests.",
                        "PreToolUse denied rule Permission to use Bash",
                        "PreToolUse asks rule",
                        "PreToolUse denied hook Never ask for this.",
                        "PostToolUse error hook Exit 1: No formatter.",
                        "PostToolUse blocked hook Format it first.",
                        "PreToolUse error hook Hook JSON output validation failed",
                        "PreToolUse denied hook Not that one.",
                        "PreToolUse asks hook Are you sure?",
                        "PreToolUse error hook It timed out after 1000 ms.",
                        "SessionStart error hook Exit 1: No database.");
    }

    @Test
    void hooksAndRulesThatAreHereGetTheirFileAndLine() {
        project.write(TestProject.SETTINGS, """
                {"permissions": {
                  "deny": ["Bash(make publish)"],
                  "ask": ["Bash(touch ruled*)"]},
                 "hooks": {"PreToolUse": [{"hooks": [
                  {"type": "command", "command": "\\"$CLAUDE_PROJECT_DIR\\"/hooks/pre.sh"},
                  {"type": "command", "command": "./other.sh"}]}]}}
                """);
        project.write("project/hooks/pre.sh", "#!/bin/sh\necho 'Not that one.'\n");
        assertThat(project.cli("why", OBJECTIONS).out())
                .contains("settings.json:2 Bash(make publish)", "settings.json:3 Bash(touch", "settings.json:5 ")
                .contains("Denied, likely by pre.sh")
                .doesNotContain("other.sh");
    }

    @Test
    void aDenialThatAForkCopiedIsListedOnce() throws IOException {
        Path sessions = Files.createDirectories(project.places().transcripts());
        for (Path file : Recording.filesIn(Path.of(RECORDINGS + "resumed-and-forked/transcript"))) {
            Files.copy(file, sessions.resolve(file.getFileName()));
        }
        assertThat(entries())
                .extracting(entry -> entry.at("/event/tool_use_id").asText())
                .hasSize(5)
                .doesNotHaveDuplicates();
    }

    @Test
    void secretsPromptsAndFileContentsAreLeftOut() {
        Path log = project.write("a.jsonl", DENIAL.formatted("2026-03-01T10:00:00Z", "deploy --token abcd1234"));
        for (String format : List.of("text", "json")) {
            assertThat(project.cli("why", log.toString(), OBJECTIONS, "--format", format)
                            .out())
                    .contains("--token")
                    .doesNotContain("abcd1234", "A forbidden prompt", "Tidy the shop");
        }
    }

    @Test
    void whatTheUserTypedWithARefusalIsLeftOut() {
        String refusal = DENIAL.formatted("2026-03-01T10:00:00Z", "ls")
                .replace(
                        "PreToolUse:Bash hook error: Not ls",
                        "The user doesn't want to proceed. To tell you how to proceed, the user said:\\nask Kim");

        assertThat(project.cli("why", project.write("a.jsonl", refusal).toString())
                        .out())
                .contains("Asks, refused")
                .doesNotContain("Kim");
    }

    @Test
    void neitherAReasonNorAWarningNamesTheFoldersOfAMachine() {
        Path log = project.write(
                "home/a.jsonl", DENIAL.formatted("2026-03-01T10:00:00Z", "ls /srv/shop/.claude") + "{\"type\":\"assis");

        TestProject.Output output = project.cli("why", log.toString());

        assertThat(output.out()).contains("> Not ls ./.claude");
        assertThat(output.err()).startsWith("~/a.jsonl:3: the record is cut off");
    }

    @Test
    void aSessionThatNeverBeganIsNotWarnedAbout() throws IOException {
        Path sessions = Files.createDirectories(project.places().transcripts());
        Files.writeString(sessions.resolve(new UUID(1, 1) + ".jsonl"), "{\"type\":\"summary\"}\n");
        Files.writeString(sessions.resolve(new UUID(1, 2) + ".jsonl"), DENIAL.formatted("2026-03-01T10:00:00Z", "ls"));

        TestProject.Output output = project.cli("why");

        assertThat(output.out()).contains("Denied");
        assertThat(output.err()).isEmpty();
    }

    @Test
    void pastTheBudgetOnlyTheEndOfAFileIsReadAndThatIsSaid() throws InterruptedException {
        String last = DENIAL.formatted("2026-03-01T11:00:00Z", "new");
        Path log = project.write("a.jsonl", DENIAL.formatted("2026-03-01T10:00:00Z", "old") + last);
        var latest =
                LatestIncidents.find(project.load(), Recording.of(log), 20, last.length() + 9, new SkipListener() {});
        assertThat(latest.entries())
                .extracting(one -> one.entry().event().subject())
                .containsExactly("new");
        assertThat(latest.whole()).isFalse();
    }

    @Test
    void aLogWithoutOutcomesIsNotCalledClean() {
        assertThat(project.cli("why", RECORDINGS + "bug-fix/hook-inputs.jsonl").out())
                .startsWith("No outcome is recorded");
    }

    @Test
    void aMatchOnlyReplayFindsRecordedDenials() {
        assertThat(project.cli(
                                "replay",
                                RECORDINGS + "bug-fix/transcript",
                                "--match-only",
                                "--filter",
                                "outcome:denied")
                        .out())
                .contains("recorded: denied by G.sh");
    }

    @Test
    @Tag("sandbox")
    void aReplaysListOfBlockedCallsNamesWhoBlocked() {
        project.hook("PreToolUse", "./guard.sh");
        project.write("project/guard.sh", "#!/bin/sh\nexit 2\n");
        Path calls = project.write(
                "calls.jsonl", TestProject.bash("docker compose down").input() + "\n");
        assertThat(project.cli("replay", calls.toString()).out())
                .containsPattern("docker compose down +denied by guard.sh");
    }

    private List<JsonNode> entries(String... recording) {
        String[] words = Stream.concat(Stream.of("why", "--format", "json"), Stream.of(recording))
                .toArray(String[]::new);
        return project.cli(words).json().path("entries").valueStream().toList();
    }
}
