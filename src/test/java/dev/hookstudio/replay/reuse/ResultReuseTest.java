package dev.hookstudio.replay.reuse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.save.SafeWriter;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.ReplayResults;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.TraceDigest;
import dev.hookstudio.replay.git.OlderVersion;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sandbox")
class ResultReuseTest {
    /** Each way in which a handler can come to depend on a file. They print what they find. */
    private static final List<String> READERS = List.of(
            "echo $LEVEL",
            "cat data/a",
            "cat link",
            "cat via/b",
            "[ -e via/../a ] && echo beside",
            "[ -e data/new ] && echo there",
            "[ -x data/a ] && echo executable",
            "echo data/* ma*",
            "./tool",
            "cat count");

    private static final List<String> WRITERS =
            List.of(". ./lib.sh", "cat data/a >>count", "echo y 1<>data/a", "mkdir made", "rm link");
    private static final List<String> SCRIPTS =
            Stream.concat(READERS.stream(), WRITERS.stream()).toList();

    private final TestProject project;
    private final Path root;
    private final AtomicInteger runs = new AtomicInteger();
    private final Recording recording;

    ResultReuseTest(@TempDir Path root) {
        this.root = root;
        project = new TestProject(root);
        recording = Recording.of(new Sessions(project).log(TestProject.bash("ls"), TestProject.bash("rm a")));
        settings(project, "project", "low", List.of("./a.sh", "./b.sh"));
        script("a", "exit 0");
        script("b", "exit 0");
    }

    @Test
    void afterOneScriptIsEditedOnlyItsHandlerRunsAgain() throws InterruptedException {
        assertThat(again(() -> script("a", "grep -q '\"rm ' && exit 2; exit 0")))
                .containsExactly("none 1", "block 1");
    }

    @Test
    void aFileThatNoHandlerAskedForChangesNothing() throws InterruptedException {
        assertThat(again(() -> project.write("project/notes.txt", "rm"))).containsExactly("none 2", "none 2");
    }

    @Test
    void aHandlerRunsAgainOnceAFileThatItLookedForIsThere() throws InterruptedException {
        script("b", "[ -e \"$(echo ru)les\" ] && exit 2; exit 0");
        assertThat(again(() -> project.write("project/rules", ""))).containsExactly("block 1", "block 1");
    }

    @Test
    void aHandlerThatCallsTheEditedScriptRunsAgain() throws InterruptedException {
        script("b", "./a.sh");
        assertThat(again(() -> script("a", "echo no >&2; exit 2"))).containsExactly("block 0", "block 0");
    }

    @Test
    void aHandlerThatKeepsALogRunsAgainButItsNeighbourDoesNot() throws InterruptedException {
        script("b", "echo x >>seen");
        assertThat(again(() -> {})).containsExactly("none 1", "none 1");
    }

    @Test
    void nothingIsReusedWhereAProcessWasLeftBehind() throws InterruptedException {
        script("b", "sleep 30 >/dev/null 2>&1 &");
        assertThat(again(() -> {})).containsExactly("none 0", "none 0");
    }

    @Test
    void aFileThatChangedDuringAReplayIsNotTrusted() throws InterruptedException {
        script("b", "[ -e rules ] && exit 2; exit 0");
        try (var first = new ReplayResults(replay(project.load()));
                var second = new ReplayResults(replay(project.load()))) {
            first.run(recording, step -> project.write("project/rules", ""));
            second.run(recording, step -> {}, first);
            assertThat(Words.id(TraceDigest.of(second.step(0).trace()).hooks())).isEqualTo("block");
        }
    }

    @Test
    void aComparisonRunsAnUnchangedHandlerOnce() throws InterruptedException {
        Overlay draft = Overlay.NONE.with(
                Map.of(project.places().project().resolve("a.sh"), Overlay.Content.of("#!/bin/sh\nexit 2\n", true)));
        assertThat(replay(Configuration.load(project.places(), draft))
                        .against(project.load())
                        .steps(recording))
                .extracting(step -> Words.id(TraceDigest.of(step.trace()).hooks()))
                .containsExactly("block", "block");
        assertThat(runs).hasValue(6);
    }

    /** Each handler has an event of its own, so that no two race. The readers come before and after the writers. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aComparisonAndASecondReplayGiveWhatAPlainOneGives(boolean inGit) throws IOException, InterruptedException {
        var random = new Random(15);
        int spared = 0;
        for (int round = 0; round < 10; round++) {
            List<String> shuffled = new ArrayList<>(SCRIPTS);
            Collections.shuffle(shuffled, random);
            List<String> order =
                    Stream.of(READERS, shuffled, READERS).flatMap(List::stream).toList();
            var trial = new TestProject(root.resolve("round" + round));
            OlderVersion then = inGit
                    ? twoCommits(trial, round, random.nextBoolean())
                    : twoFolders(trial, round, random.nextBoolean());
            Recording calls = Recording.of(new Sessions(trial)
                    .log(order.stream()
                            .map(script -> TestProject.bash("ls").with("tool_name", "Tool" + SCRIPTS.indexOf(script)))
                            .toArray(HookEvent[]::new)));
            Configuration older = Configuration.load(trial.places(), then.overlay());

            runs.set(0);
            List<ReplayStep> compared = replay(trial.load()).against(older).steps(calls);
            spared += 2 * order.size() - runs.get();

            List<String> plain = outputs(replay(trial.load()).steps(calls));
            assertThat(outputs(compared)).as("comparison %d", round).isEqualTo(plain);
            try (var first = new ReplayResults(replay(older));
                    var second = new ReplayResults(replay(trial.load()))) {
                List<ReplayStep> again = new ArrayList<>();
                first.run(calls, step -> {});
                second.run(calls, again::add, first);
                assertThat(outputs(again)).as("second replay %d", round).isEqualTo(plain);
            }
        }
        assertThat(spared).isGreaterThan(100);
    }

    private static OlderVersion twoFolders(TestProject trial, int kind, boolean forwards) throws IOException {
        furnish(trial, "project");
        furnish(trial, "older");
        vary(trial, forwards ? "project" : "older", kind);
        return OlderVersion.folder(trial.root().resolve("older"));
    }

    private static OlderVersion twoCommits(TestProject trial, int kind, boolean forwards)
            throws IOException, InterruptedException {
        String commit = "git add -A && git -c user.name=a -c user.email=a@example.com commit -qm x && git tag ";
        furnish(trial, "project");
        shell(trial, "git init -q && " + commit + "plain");
        vary(trial, "project", kind);
        shell(trial, commit + "varied && git checkout -q " + (forwards ? "varied" : "plain"));
        return OlderVersion.ref(forwards ? "plain" : "varied", trial.places());
    }

    private static void shell(TestProject trial, String line) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", line)
                        .directory(trial.places().project().toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    private static void furnish(TestProject trial, String folder) throws IOException {
        SafeWriter.privateFolder(trial.root().resolve(folder));
        settings(trial, folder, "low", SCRIPTS);
        Map.of(
                        "data/a",
                        "one\n",
                        "data/deep/b",
                        "two\n",
                        "other/b",
                        "three\n",
                        "lib.sh",
                        "echo library\n",
                        "tool",
                        "#!" + trial.places().project() + "/shell\n")
                .forEach((name, text) -> trial.write(folder + "/" + name, text));
        Path at = trial.root().resolve(folder);
        at.resolve("tool").toFile().setExecutable(true);
        link(at.resolve("link"), "data/a");
        link(at.resolve("via"), "data/deep");
        link(at.resolve("shell"), "/bin/true");
    }

    private static void vary(TestProject trial, String folder, int kind) throws IOException {
        Path at = trial.root().resolve(folder);
        switch (kind) {
            case 0 -> Files.writeString(at.resolve("data/a"), "uno\n");
            case 1 -> link(at.resolve("link"), "other/b");
            case 2 -> link(at.resolve("via"), "other");
            case 3 -> trial.write(folder + "/data/new", "");
            case 4 -> at.resolve("data/a").toFile().setExecutable(!Files.isExecutable(at.resolve("data/a")));
            case 5 -> Files.delete(at.resolve("data/deep/b"));
            case 6 -> trial.write(folder + "/lib.sh", "echo z >>count; echo z >data/new\n");
            case 7 -> link(at.resolve("shell"), "/bin/false");
            case 8 -> settings(trial, folder, "high", SCRIPTS);
            default -> trial.write(folder + "/lib.sh", "echo w 1<>data/deep/b\n");
        }
    }

    private static void link(Path link, String target) throws IOException {
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, Path.of(target));
    }

    private static List<String> outputs(List<ReplayStep> steps) {
        return steps.stream()
                .flatMap(step -> step.trace().allRuns().stream())
                .filter(run -> run.execution() != null)
                .map(run -> run.handler().target() + " > " + run.execution().exitCode() + " "
                        + run.execution().stdout())
                .toList();
    }

    private static void settings(TestProject trial, String folder, String level, List<String> commands) {
        ObjectNode json = Json.object();
        json.putObject("env").put("LEVEL", level);
        ArrayNode groups = json.putObject("hooks").putArray("PreToolUse");
        for (String command : commands) {
            String matcher = "Tool" + groups.size() + "|Bash";
            groups.addObject()
                    .put("matcher", matcher)
                    .putArray("hooks")
                    .addObject()
                    .put("type", "command")
                    .put("command", command);
        }
        trial.write(folder + "/.claude/settings.json", Json.compact(json));
    }

    private Replay replay(Configuration config) {
        HandlerRunner.Factory counting = stage -> {
            HandlerRunner real = TestProject.runners().open(stage);
            return new HandlerRunner() {
                @Override
                public Execution run(Invocation invocation) throws InterruptedException {
                    runs.incrementAndGet();
                    return real.run(invocation);
                }

                @Override
                public void close() {
                    real.close();
                }
            };
        };
        return Replay.of(config).running(new Replay.RunSettings(counting, CannedAnswers.NONE, 2));
    }

    /** Each step's decision, and how many of its results were reused. */
    private List<String> again(Runnable edit) throws InterruptedException {
        try (var first = new ReplayResults(replay(project.load()))) {
            first.run(recording, step -> {});
            edit.run();
            try (var second = new ReplayResults(replay(project.load()))) {
                second.run(recording, step -> {}, first);
                return Stream.of(second.step(0), second.step(1))
                        .map(step -> Words.id(TraceDigest.of(step.trace()).hooks()) + " " + step.reused())
                        .toList();
            }
        }
    }

    private void script(String name, String body) {
        project.write("project/" + name + ".sh", "#!/bin/sh\n" + body + "\n");
    }
}
