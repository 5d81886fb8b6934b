package dev.hookstudio.corpus;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class CorpusTest {
    static final String CORPUS = "project/.hook-studio/corpus.jsonl";

    private final Path root;
    private final TestProject project;

    CorpusTest(@TempDir Path root) {
        this.root = root;
        project = new TestProject(root.resolve("an author"));
    }

    static HookEvent write(Object file, String content) {
        return bash("").with("tool_name", "Write")
                .with(
                        "tool_input",
                        Json.object().put("file_path", file.toString()).put("content", content));
    }

    static void git(TestProject project, String... arguments) throws Exception {
        Process git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(project.places().project().toFile())
                .start();
        assertThat(git.waitFor()).isZero();
    }

    /** Runs the command, and returns what it printed. */
    static String add(TestProject project, HookEvent... events) {
        TestProject.Output output =
                project.cli("corpus", new Sessions(project).log(events).toString());
        assertThat(output.exit()).as(output.err()).isZero();
        return output.out();
    }

    static List<String> replayed(TestProject project) {
        return project.cli("replay", "--match-only", "--format", "json")
                .out()
                .lines()
                .map(Json::parse)
                .filter(line -> line.has("event"))
                .map(line -> new HookEvent((ObjectNode) line.get("event")).subject())
                .toList();
    }

    @Test
    void anotherMachineGetsEachEventOnceWithItsOwnPathsAndOnlyTheTrackedOnes() throws Exception {
        Places here = project.places();
        project.write("project/src/a.txt", "");
        git(project, "init", "-q");
        git(project, "add", "src");
        add(
                project,
                Sessions.call("a", "ls"),
                Sessions.call("b", "ls"),
                Sessions.prompt("private words"),
                bash("cp " + here.project() + "/src/a.txt " + here.home() + "/b.txt"),
                bash("deploy --token ghp_0123456789abcdefghijklmnopqrstuvwxyz"),
                write("src/customers.csv", "kim"));
        var clone = new TestProject(root.resolve("clone"));
        clone.write(CORPUS, project.read(CORPUS));

        assertThat(project.read(CORPUS)).doesNotContain("kim", root.toString());
        assertThat(replayed(clone))
                .containsExactly(
                        "cp " + clone.places().project() + "/src/a.txt "
                                + clone.places().home() + "/x.txt",
                        "deploy --token x",
                        "ls",
                        "src/x.csv",
                        "x");
    }

    @Test
    void theTextOfFilesAndOfMailStaysOut() {
        add(
                project,
                write(project.places().project() + "/.envrc", "export DB=PRIVATE1"),
                write(project.places().home() + "/PRIVATE2/pay.md", "The pay is PRIVATE3"),
                bash("").with("tool_name", "mcp__mail__send").with("tool_input", Json.parse("""
                        {"body": "Dear PRIVATE4", "command": "private", "account": 4711, "to": {"PRIVATE5": ["a", "b"]}}""")));

        assertThat(project.read(CORPUS)).doesNotContainIgnoringCase("private").contains("/.envrc", """
                        {"body":"x","command":"x","account":1,"to":{"x":["x"]}}""");
    }

    @Test
    void aBusyMonthGivesAFewEventsOfEachShapeAndKeepsTheRareOne() throws Exception {
        List<HookEvent> month = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            Path file = project.write("project/src/f" + i + ".js", "");
            month.addAll(
                    List.of(write(file, "const a = 1;\n".repeat(300)), bash("git add src/f" + i + ".js && git push")));
        }
        month.add(bash("git push --force"));
        git(project, "init", "-q");
        git(project, "add", "src");

        assertThat(add(project, month.toArray(HookEvent[]::new))).contains("7 new events");
        assertThat(replayed(project)).contains("git push --force");
        assertThat(add(
                        project,
                        IntStream.range(0, 80)
                                .map(i -> 79 - i)
                                .mapToObj(month::get)
                                .toArray(HookEvent[]::new)))
                .contains("0 new events");
    }

    @Test
    void aNewCallIsOneNewLineAndAKnownOneIsNone() {
        add(project, bash("pwd"), bash("date"));
        List<String> before = project.read(CORPUS).lines().toList();

        add(project, bash("make"), bash("pwd").withInput("description", "Where am I"));

        List<String> after = new ArrayList<>(project.read(CORPUS).lines().toList());
        assertThat(after.remove(2)).contains("make");
        assertThat(after).isEqualTo(before);
    }

    @Test
    void aCallOfTheHistoryIsNotReplayedAgainFromTheCorpus() {
        add(project, bash("git status"), bash("pwd"));
        project.write(
                "project/.claude/logs/a.jsonl", Json.compact(bash("git status").input()));

        assertThat(replayed(project)).containsExactly("git status", "pwd");
    }

    @Test
    void aLaterVersionAndABadLineAreRefusedAndLeftAlone() {
        Map.of("{\"version\":3}\n", "later release", "{\"version\":1}\r\n\r\n=======\r\n", "corpus.jsonl:3")
                .forEach((text, cause) -> {
                    project.write(CORPUS, text);
                    String log = new Sessions(project).log(bash("ls")).toString();
                    for (var result : List.of(project.cli("corpus", log), project.cli("replay", "--match-only"))) {
                        assertThat(result.exit()).isEqualTo(2);
                        assertThat(result.err()).contains(cause);
                    }
                    assertThat(project.read(CORPUS)).isEqualTo(text);
                });
    }

    @Test
    void aDryRunShowsTheLinesAndWritesNothing() {
        String log = new Sessions(project).log(bash("pwd")).toString();

        assertThat(project.cli("corpus", "--dry-run", log).out()).contains("\"pwd\"", "1 new event");
        assertThat(Corpus.fileOf(project.places())).doesNotExist();
    }
}
