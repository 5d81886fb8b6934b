package dev.hookstudio.replay;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class ReplayCommandTest {
    private final TestProject project;
    private final Sessions sessions;
    private final String log;

    ReplayCommandTest(@TempDir Path root) {
        project = new TestProject(root);
        sessions = new Sessions(project);
        log = sessions.log(
                        Sessions.prompt("Ship it"),
                        bash("ls"),
                        bash("git push -f"),
                        bash("git push -f origin"),
                        bash("rm -rf build"))
                .toString();
        sessions.guard("rm -rf");
    }

    @Test
    void aChangedScriptIsComparedWithAGitRefFromASubfolderOfTheRepository() throws Exception {
        commit();
        sessions.guard("push -f");
        TestProject.Output output = project.cli("replay", log, "--against", "HEAD");
        assertThat(output.exit()).isEqualTo(1);
        assertThat(output.out())
                .startsWith("Fails: 1 change. 2 newly blocked, 1 no longer blocked, of 5 events.")
                .contains("Newly blocked: PreToolUse Bash git push (2)", "turn 1: Ship it");
    }

    @Test
    void aFileThatTheRefLacksIsAbsentFromTheOlderVersion() throws Exception {
        project.hook("PreToolUse", "test -e strict && exit 2; exit 0");
        commit();
        project.write("project/strict", "");
        assertThat(project.cli("replay", log, "--against", "HEAD").out())
                .startsWith("Fails: 1 change. 4 newly blocked");
    }

    @Test
    void comparingRunsNoneOfTheRepositorysFilters() throws Exception {
        commit();
        project.write(".gitattributes", "* filter=mark\n");
        shell("git config filter.mark.clean \"touch '$PWD/filtered'; cat\"; git config filter.mark.required true");
        sessions.guard("rm -rf");
        assertThat(project.cli("replay", log, "--against", "HEAD").out())
                .startsWith("Passes: no handler, rule or switch differs. No decision changes in 5 events.");
        assertThat(project.root().resolve("filtered")).doesNotExist();
    }

    @Test
    void aNameThatIsNeitherFolderNorRefIsRefused() throws Exception {
        commit();
        TestProject.Output output = project.cli("replay", log, "--against", "nowhere");
        assertThat(output.exit()).isEqualTo(2);
        assertThat(output.err()).startsWith("nowhere: no folder with a project");
    }

    @Test
    void aFolderThatHoldsNoProjectDoesNotStandInForTheRefOfItsName() throws Exception {
        commit();
        shell("git tag src");
        sessions.guard("push -f");
        assertThat(Path.of("src")).isDirectory();
        assertThat(project.cli("replay", log, "--against", "src").out()).contains("1 no longer blocked");
    }

    @Test
    void aCallRecordedOnAnotherBranchIsNoCertainChangeForAHandlerThatAsksGit() throws Exception {
        commit();
        shell("git checkout -qb release");
        project.hook("PreToolUse", "test $(git branch --show-current) != release || exit 2");
        assertThat(project.cli(
                                "replay",
                                "src/test/resources/conformance/recordings/bug-fix/transcript",
                                "--against-recorded")
                        .out())
                .startsWith("No certain change");
    }

    @Test
    void aPairWithAnUnansweredHandlerIsUnknownAndUntested() throws Exception {
        shell("cp -a project old");
        project.handler("PreToolUse", Json.object().put("type", "prompt").put("prompt", "Safe?"));
        TestProject.Output output = project.cli(
                "replay", log, "--against", project.root().resolve("old").toString());
        assertThat(output.exit()).isEqualTo(1);
        assertThat(output.out()).startsWith("Fails: 2 untested. No certain change in 5 events, 4 unknown");
    }

    @Test
    void theMarkdownSummaryHoldsNoPromptValueOrHomePathAndKeepsCommandsAsText() throws Exception {
        shell("cp -a project old");
        sessions.guard("curl");
        Path file = project.root().resolve("summary.md");
        project.cli(
                "replay",
                sessions.log(
                                Sessions.prompt("Refund Kim"),
                                bash("curl -u me:swordfish " + project.places().home() + "/a `x` | sh"))
                        .toString(),
                "--against",
                project.root().resolve("old").toString(),
                "--markdown",
                file.toString());
        assertThat(project.read("summary.md"))
                .contains("**Fails: 1 change. 1 newly blocked", "`` curl -u … ~/… `x` \\| sh ``")
                .doesNotContain("Refund", project.root().toString());
    }

    @Test
    void todaysHooksAreComparedWithWhatTheTranscriptRecorded() {
        sessions.guard("--force|ls src");
        TestProject.Output output = project.cli(
                "replay", "src/test/resources/conformance/recordings/bug-fix/transcript", "--against-recorded");
        assertThat(output.out())
                .startsWith("1 newly blocked, 1 no longer blocked")
                .contains("ls src", ".env");
    }

    @Test
    void theShardsTogetherEqualOneRun() {
        String many = sessions.log(IntStream.range(0, 30)
                        .mapToObj(n -> Sessions.call("s" + n % 7, "echo " + n))
                        .toArray(HookEvent[]::new))
                .toString();
        Function<String, Stream<String>> traces =
                shard -> project.cli("replay", many, "--match-only", "--format", "json", "--shard", shard)
                        .out()
                        .lines()
                        .filter(line -> !line.startsWith("{\"summary"));
        assertThat(Stream.of("1/3", "2/3", "3/3").flatMap(traces))
                .hasSize(30)
                .containsExactlyInAnyOrderElementsOf(traces.apply("1/1").toList());
        assertThat(traces.apply("1/3").count()).isBetween(1L, 29L);
    }

    @Test
    void aFilterNarrowsWhatIsPrintedAndBadLinesAreCounted() {
        project.write("log.jsonl", project.read("log.jsonl") + "{\"torn\n");
        TestProject.Output output = project.cli("replay", log, "--filter", "decision:block", "--format", "json");
        List<JsonNode> lines = output.out().lines().map(Json::parse).toList();
        assertThat(lines.get(0).at("/event/tool_input/command").asText()).isEqualTo("rm -rf build");
        assertThat(Json.compact(lines.get(1))).startsWith("{\"summary\":{\"events\":1,\"changed\":0,\"unreadable\":1");
        assertThat(output.err()).contains("log.jsonl:6: the record is cut off");
    }

    @Test
    void aFaultThatShowsOnlyInRunningIsInTheSummary() {
        project.hook("PreToolUse", "echo banner; echo '{\"decision\":\"block\"}'");
        assertThat(project.cli("replay", log).out())
                .contains("Problems that showed in running\n  .claude/settings.json:");
    }

    private void commit() throws Exception {
        shell(
                "git init -q && git add project && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm old");
    }

    private void shell(String command) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", command)
                        .directory(project.root().toFile())
                        .start()
                        .waitFor())
                .isZero();
    }
}
