package dev.hookstudio.replay;

import static dev.hookstudio.replay.Sessions.call;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CorpusTest {
    private static final String CORPUS = "project/.hook-studio/corpus.jsonl";

    private final Path root;
    private final TestProject project;

    CorpusTest(@TempDir Path root) {
        this.root = root;
        project = new TestProject(root.resolve("an author"));
    }

    @Test
    void anotherMachineGetsEachCallOnceWithItsOwnPathsAndNoSecret() {
        Places here = project.places();
        add(
                call("a", "ls"),
                call("b", "ls"),
                Sessions.prompt("private words"),
                call("a", "cp " + here.project() + "/a.txt " + here.home() + "/b.txt"),
                call("a", "deploy --token ghp_0123456789abcdefghijklmnopqrstuvwxyz"),
                call("a", "")
                        .with("tool_name", "Write")
                        .with(
                                "tool_input",
                                Json.object().put("file_path", ".env").put("content", "DB=hunter2")));
        var clone = new TestProject(root.resolve("clone"));
        clone.write(CORPUS, project.read(CORPUS));

        assertThat(project.read(CORPUS)).doesNotContain("ghp_", "hunter2", "private words", root.toString());
        assertThat(replayed(clone))
                .containsExactly(
                        "cp " + clone.places().project() + "/a.txt "
                                + clone.places().home() + "/b.txt",
                        "deploy --token [masked]",
                        "ls",
                        ".env");
    }

    @Test
    void aNewCallIsOneNewLineAndAKnownOneIsNone() {
        add(call("a", "pwd"), call("a", "date"));
        List<String> before = project.read(CORPUS).lines().toList();

        add(
                call("b", "make"),
                call("b", "")
                        .with(
                                "tool_input",
                                Json.object().put("description", "Where am I").put("command", "pwd")));

        List<String> after = new ArrayList<>(project.read(CORPUS).lines().toList());
        assertThat(after.remove(2)).contains("make");
        assertThat(after).isEqualTo(before);
    }

    @Test
    void aCallOfTheHistoryIsNotReplayedAgainFromTheCorpus() {
        HookEvent secret = call("a", "deploy --token hunter2hunter2");
        add(secret, call("a", "pwd"));
        project.write("project/.claude/logs/a.jsonl", Json.compact(secret.input()));

        assertThat(replayed(project)).containsExactly(secret.subject(), "pwd");
    }

    @Test
    void aLaterVersionAndABadLineAreRefusedAndLeftAlone() {
        Map.of("{\"version\":2}\n", "later release", "{\"version\":1}\r\n\r\n=======\r\n", "corpus.jsonl:3")
                .forEach((text, cause) -> {
                    project.write(CORPUS, text);
                    String log = new Sessions(project).log(call("a", "ls")).toString();
                    for (var result : List.of(project.cli("corpus", log), project.cli("replay", "--match-only"))) {
                        assertThat(result.exit()).isEqualTo(2);
                        assertThat(result.err()).contains(cause);
                    }
                    assertThat(project.read(CORPUS)).isEqualTo(text);
                });
    }

    @Test
    void aDryRunShowsTheLinesAndWritesNothing() {
        assertThat(project.cli(
                                "corpus",
                                "--dry-run",
                                new Sessions(project).log(call("a", "pwd")).toString())
                        .out())
                .contains("\"pwd\"", "1 new call");
        assertThat(Corpus.fileOf(project.places())).doesNotExist();
    }

    private void add(HookEvent... events) {
        assertThat(project.cli("corpus", new Sessions(project).log(events).toString())
                        .exit())
                .isZero();
    }

    private static List<String> replayed(TestProject project) {
        return project.cli("replay", "--match-only", "--format", "json")
                .out()
                .lines()
                .map(Json::parse)
                .filter(line -> line.has("event"))
                .map(line -> new HookEvent((ObjectNode) line.get("event")).subject())
                .toList();
    }
}
