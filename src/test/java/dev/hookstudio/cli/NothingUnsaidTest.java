package dev.hookstudio.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.Nodes;
import dev.hookstudio.TestProject;
import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.model.Layer;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@org.junit.jupiter.api.Timeout(value = 120, threadMode = org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD)
class NothingUnsaidTest {
    private static final String CALL = Json.compact(TestProject.bash("ls").input());

    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    private static String savedCase(String name, String decision) {
        return "{\"version\": 1, \"name\": \"" + name + "\", \"event\": " + CALL + ", \"expect\": {\"decision\": \""
                + decision + "\"}}";
    }

    @Test
    void aFileOfAnyLayerThatCannotBeReadIsNamed() throws Exception {
        for (String name : List.of(
                TestProject.SETTINGS,
                "managed/managed-settings.d/a.json",
                "project/.claude/agents/a.md",
                "home/.claude/skills/a/SKILL.md",
                "home/.claude/plugins/installed_plugins.json")) {
            Path file = project.root().resolve(name);
            assertNamed(Nodes.link(file, "gone"), "a link that leads nowhere");
            assertNamed(Nodes.link(file, file.toString()), "a link that leads nowhere");
            assertNamed(Nodes.fifo(file), "a pipe");
        }
        assertNamed(Files.createDirectory(project.root().resolve(TestProject.SETTINGS)), "a folder");
        assertThat(project.cli("lint").out()).startsWith("No problems found");
    }

    @Test
    void aDeadLinkInAFoldersPlaceIsNamed() throws Exception {
        for (String name : List.of(
                "project/.claude",
                "project/.claude/agents",
                "project/.claude/skills/deploy",
                "managed/managed-settings.d")) {
            assertNamed(Nodes.link(project.root().resolve(name), "gone"), "a link that leads nowhere");
        }
    }

    private void assertNamed(Path path, String cause) throws IOException {
        TestProject.Output lint = project.cli("lint");
        assertThat(lint.out()).contains(path.getFileName().toString(), cause).doesNotContain("No problems found");
        assertThat(project.cli("list").err()).contains(path.toString(), cause);
        Files.delete(path);
    }

    @Test
    void anEditorsLockAndASkillsOwnFilesRaiseNoDoubt() throws Exception {
        Nodes.link(project.root().resolve("project/.claude/agents/.#a.md"), "me@host.1");
        Nodes.link(project.root().resolve("project/.claude/skills/a/venv"), "gone");
        project.write("project/.claude/skills/a/scripts/run.py", "");
        assertThat(project.cli("lint").out()).startsWith("No problems found");
    }

    @Test
    @Tag("sandbox")
    void aCaseThatCannotBeReachedFailsTheRunAndADeepOneRuns() throws Exception {
        Path cases = project.places().studioDir().resolve("cases");
        Nodes.link(cases.resolve("linked.json"), "gone.json");
        Nodes.fifo(cases.resolve("pipe.json"));
        project.write(cases + "/a/b/c/d/e.json", savedCase("five down", "none"));
        project.write(cases + "/z".repeat(20) + "/f.json", savedCase("far", "none"));
        TestProject.Output output = project.cli("test");
        assertThat(output.exit()).isOne();
        assertThat(output.out())
                .contains(
                        "1 passed, 3 failed",
                        "ok    five down",
                        "linked.json: a link",
                        "pipe.json: a pipe",
                        "nested deeper");
        assertThat(new CaseFiles(project.load().view()).readAll())
                .extracting(CaseFile::name)
                .contains("linked", "pipe");
        assertThat(project.cli("lint").out()).contains("linked.json");
    }

    @Test
    void recordingsThatCannotBeReadAreNamedAndTheRestAreRead() throws Exception {
        Path logs = project.root().resolve("project/.claude/logs");
        project.write("elsewhere/a.jsonl", CALL);
        Nodes.link(logs.resolve("linked"), project.root().resolve("elsewhere").toString());
        Nodes.link(logs.resolve("loop"), ".");
        Nodes.link(logs.resolve("dead.jsonl"), "gone");
        Nodes.fifo(logs.resolve("pipe.jsonl"));
        project.write(logs + "/z".repeat(10) + "/far.jsonl", CALL);
        for (TestProject.Output output : List.of(
                project.cli("events", logs.toString()), project.cli("replay", "--match-only"), project.cli("record"))) {
            assertThat(output.exit()).isZero();
            assertThat(output.err()).contains("dead.jsonl: a link", "pipe.jsonl: a pipe", "nested deeper");
        }
        assertThat(project.cli("events", logs.toString()).out()).hasLineCount(1);
    }

    @Test
    void aSubagentThatCannotBeReadIsNamed() throws Exception {
        Path transcript = project.write(
                "t/s.jsonl",
                "{\"type\": \"user\", \"sessionId\": \"s\", \"uuid\": \"u\", \"message\": {\"role\": \"user\", \"content\": \"hi\"}}\n");
        Nodes.fifo(project.root().resolve("t/s/subagents/agent-a1.jsonl"));
        assertThat(project.cli("events", transcript.toString()).err()).contains("agent-a1.jsonl: a pipe");
    }

    @Test
    void aSwitchedOffHandlerIsInTheListTheGuideAndTheDiagram() {
        String store =
                "{\"version\": 1, \"parked\": [{\"file\": \"%s\", \"event\": \"Stop\", \"matcher\": \"\", \"group\": 0, \"index\": 0, \"alone\": true, \"handler\": {\"type\": \"command\", \"command\": \"%s\"}}]}";
        project.write("project/.hook-studio/parked.json", store.formatted(".claude/settings.json", "./gate.sh"));
        project.write(
                "home/.hook-studio-user/parked.json",
                store.formatted(project.places().settings(Layer.USER), "./mine.sh"));
        assertThat(project.cli("list").out()).contains("0 of 2 handlers", "Stop\n  off  Project gate.sh", "mine.sh");
        JsonNode listed = project.cli("list", "--format", "json").json().at("/handlers/0");
        assertThat(listed.path("active").asBoolean(true)).isFalse();
        assertThat(listed.path("parkedIn").asText()).endsWith(".hook-studio/parked.json");
        for (String name : List.of("g.md", "g.html")) {
            project.cli("report", "--output", project.root().resolve(name).toString());
            assertThat(project.read(name))
                    .contains("Switched off", "gate.sh", "1 switched off")
                    .doesNotContain("mine.sh");
        }
        project.write("project/.hook-studio/parked.json", "{");
        assertThat(project.cli("list").err()).contains("Switched-off handlers are not shown");
    }

    @Test
    @Tag("sandbox")
    void namesStayTextInEveryCommandAndFormat() {
        String name = "a\n::error::boom ##[error]x ##vso[task.complete]";
        project.hook("PreToolUse", "printf '::error::a\\n ::error::b ##[error]c' >&2; exit 2");
        project.write("project/.hook-studio/cases/" + name + ".json", savedCase(name.replace("\n", "\\n"), "none"));
        project.write(
                "project/.claude/agents/" + name + ".md",
                "---\nhooks:\n  Stopp: [{hooks: [{type: command, command: x}]}]\n---\n");
        Path calls =
                project.write("calls.jsonl", Json.compact(TestProject.bash(name).input()));
        for (String words : List.of(
                "test",
                "test --format junit",
                "test --format json",
                "list",
                "list --format json",
                "lint",
                "lint --format sarif",
                "lint --format github",
                "run @",
                "run @ --format json",
                "events @",
                "replay @",
                "replay @ --format markdown",
                "replay @ --format json")) {
            TestProject.Output output = project.cli(Stream.of(words.split(" ", -1))
                    .map(word -> word.equals("@") ? calls.toString() : word)
                    .toArray(String[]::new));
            assertThat(output.exit()).as(words).isLessThan(2);
            assertThat(output.out() + output.err()).as(words).doesNotContainPattern("(?m)^\\s*::error::|##(vso)?\\[");
        }
        assertThat(project.cli("events", calls.toString())
                        .json()
                        .at("/tool_input/command")
                        .asText())
                .isEqualTo(name);
    }
}
