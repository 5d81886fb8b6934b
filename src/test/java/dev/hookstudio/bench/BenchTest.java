package dev.hookstudio.bench;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.TestProject;
import dev.hookstudio.bench.cases.CaseFiles;
import dev.hookstudio.bench.cases.CaseResult;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchTest {
    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
    }

    private HookEvent sample(String event, String tool) {
        return Catalogue.sample(Catalogue.get(event), tool, project.places().project());
    }

    private Bench bench() {
        return new Bench(project.load(), TestProject.runners());
    }

    @Test
    @Tag("sandbox")
    void aMisspeltMatcherIsTriedWithTheToolThatWasMeant() throws Exception {
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [{"matcher": "write", "hooks": [{"type": "command", "command": "exit 2"}]}]}}""");
        Trial trial = Trial.reaching(project.load().handlers().get(0), project.places());
        assertThat(trial.event().tool()).isEqualTo("Write");
        assertThat(bench().run(trial).decision()).isEqualTo(Decision.NONE);
    }

    @Test
    @Tag("sandbox")
    void theEditedFileAndATranscriptExistForHandlersOnly() throws Exception {
        project.hook("PostToolUse", "jq -r '.tool_input.file_path, .transcript_path' | xargs cat");
        assertThat(project.run(sample("PostToolUse", "Edit"))
                        .runs()
                        .get(0)
                        .execution()
                        .stdout())
                .contains("sum(items)", "\"type\":\"assistant\"");
        assertThat(project.places().project().resolve("src")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"seen", "/tmp/seen", "/dev/shm/seen"})
    @Tag("sandbox")
    void noRowMeetsAFileThatAnotherOpenedToReadAndWrite(String file) throws Exception {
        project.hook("PreToolUse", "[ -e %s ] && exit 2; exec 3<>%s".formatted(file, file));
        List<Trial> rows = IntStream.rangeClosed(0, Runtime.getRuntime().availableProcessors())
                .mapToObj(row -> Trial.of(bash("ls " + row)))
                .toList();
        assertThat(bench().runAll(rows)).extracting(Trace::decision).containsOnly(Decision.NONE);
    }

    @Test
    @Tag("sandbox")
    void whatGoesToTheEnvFileIsShown() throws Exception {
        project.hook("SessionStart", "echo export A=1 >>\"$CLAUDE_ENV_FILE\"");
        Execution.Evidence evidence = project.run(sample("SessionStart", ""))
                .runs()
                .get(0)
                .execution()
                .evidence();
        assertThat(evidence.envFile()).isEqualTo("export A=1\n");
        assertThat(evidence.changes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"exit 2, blocks again", "jq -e .stop_hook_active || exit 2, lets Claude stop"})
    @Tag("sandbox")
    void aStopHookThatBlocksIsAskedAgain(String command, String outcome) throws Exception {
        project.hook("Stop", command);
        Trial trial = Trial.of(sample("Stop", ""));
        assertThat(bench().nextStop(trial, bench().run(trial)).map(Bench::describeNextStop))
                .get()
                .asString()
                .contains(outcome);
    }

    @Test
    @Tag("sandbox")
    void anMcpToolTakesItsCannedAnswer() throws Exception {
        project.handler(
                "PreToolUse",
                Json.parse(
                        "{\"type\": \"mcp_tool\", \"server\": \"s\", \"tool\": \"t\", \"input\": {\"line\": \"${tool_input.command}\"}}"));
        Trace trace = bench().run(new Trial(
                bash("ls"),
                List.of(),
                Map.of(),
                CannedAnswers.of(Json.object().put("mcp", "{\"decision\": \"block\"}"))));
        assertThat(trace.decision()).isEqualTo(Decision.BLOCK);
        assertThat(trace.runs().get(0).execution().evidence().request()).contains("\"line\": \"ls\"");
    }

    @Test
    @Tag("sandbox")
    void aSavedCaseHoldsNoPathOfThisMachineAndReadsBackTheSame() throws Exception {
        project.hook("PreToolUse", "echo \"not in $PWD\" >&2; exit 2");
        var trial = new Trial(
                bash("ls ${HOME} " + project.places().home())
                        .with("cwd", project.places().project().toString()),
                List.of("s"),
                Map.of("a/b", "c"),
                CannedAnswers.NONE);
        var cases = new CaseFiles(project.load().view());
        var saved = new SavedCase(
                cases.newFile("Blocks ls", Set.of()), "Blocks ls", trial, Expectation.of(bench().run(trial)));
        SafeWriter.write(saved.file(), cases.text(saved, "{}"));
        assertThat(saved.file())
                .hasFileName("blocks-ls.json")
                .content()
                .doesNotContain(project.root().toString());
        assertThat(cases.read(saved.file())).isEqualTo(saved);
        assertThat(CaseResult.run(cases.readAll(), bench(), CannedAnswers.NONE))
                .singleElement()
                .matches(CaseResult::passed);
    }

    @Test
    @Tag("sandbox")
    void aBareEventGetsTheCommonFieldsAndKeepsThoseItHas() throws Exception {
        project.hook("PreToolUse", "jq -e '[.session_id, .prompt_id, .tool_use_id, .cwd] | all(length > 0)' && exit 2");
        project.write("project/.claude/settings.local.json", "{\"permissions\": {\"defaultMode\": \"dontAsk\"}}");
        Trace bare = project.run(bash("ls"));
        assertThat(bare.decision()).isEqualTo(Decision.BLOCK);
        assertThat(bare.event().text(Trial.MODE)).isEqualTo("dontAsk");

        HookEvent own = project.run(bash("ls").with("session_id", "mine").with(Trial.MODE, "plan"))
                .event();
        assertThat(List.of(own.text("session_id"), own.text(Trial.MODE))).containsExactly("mine", "plan");
    }

    @Test
    @Tag("sandbox")
    void anEventGetsNoFieldThatARealOneLacks() throws Exception {
        assertThat(project.run(HookEvent.parse("{\"hook_event_name\": \"SessionStart\"}"))
                        .event()
                        .input()
                        .fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("hook_event_name", "session_id", "cwd", "transcript_path");
    }

    @Test
    @Tag("sandbox")
    void runShowsTheFindingsThatTheRunRevealed() {
        project.hook("PreToolUse", "echo Welcome; echo '{\"decision\": \"block\", \"reason\": \"No.\"}'");
        String event =
                project.write("event.json", bash("ls").input().toString()).toString();
        assertThat(project.cli("run", event, "--format", "json").json().path("findings"))
                .extracting(finding -> finding.path("rule").asText())
                .containsExactly("text-around-json");
        assertThat(project.cli("run", event).out()).contains(".claude/settings.json:", "[text-around-json]");
    }

    @Test
    void aFixtureCannotLeaveTheProject() {
        assertThatThrownBy(() -> Trial.files(Json.object().put("a/../../b", "")))
                .hasMessageContaining("inside the project");
    }
}
