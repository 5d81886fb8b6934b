package dev.hookstudio.sandbox.backend;

import static dev.hookstudio.TestProject.bash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.Endpoint;
import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("sandbox")
class SandboxTest {
    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root.resolve("my 项目, a:b"));
    }

    private Execution run(HandlerRunner.Factory runners, Overlay overlay) throws InterruptedException {
        return new Bench(Configuration.load(project.places(), overlay), runners)
                .run(Trial.of(bash("ls")))
                .runs()
                .get(0)
                .execution();
    }

    private Execution run(String command) throws InterruptedException {
        project.hook("PreToolUse", command);
        return run(TestProject.runners(), Overlay.NONE);
    }

    private static Runners granted(Grants grants) {
        return new Runners(Sandbox.ofThisSystem(), grants, null);
    }

    @ParameterizedTest
    @EnumSource
    void writesStayInsideAndAreListed(Bubblewrap.CopyOnWrite mode) throws Exception {
        var sandbox = new Sandbox(List.of(new Bubblewrap(mode)), "");
        Assumptions.assumeTrue(
                mode == Bubblewrap.CopyOnWrite.COPY
                        || sandbox.status().backend().isPresent(),
                "this system has no such overlay");
        Stream.of("kept", "gone", "touched").forEach(name -> project.write("project/" + name, name + "\n"));
        project.hook(
                "PreToolUse", "cat draft; echo new >made; echo more >>kept; rm gone; touch touched; echo x >~/note");
        Execution run = run(
                new Runners(sandbox, Grants.NONE, null),
                Overlay.NONE.with(
                        Map.of(project.places().project().resolve("draft"), Overlay.Content.of("unsaved", false))));
        assertThat(run.stdout()).isEqualTo("unsaved");
        assertThat(run.evidence().changes())
                .extracting(change -> change.kind() + " " + change.path())
                .containsExactlyInAnyOrder("created made", "changed kept", "deleted gone", "created ~/note");
        assertThat(run.evidence().changes()).anyMatch(change -> change.diff().endsWith("+more"));
        assertThat(project.read("project/kept") + project.read("project/gone")).isEqualTo("kept\ngone\n");
        assertThat(project.places().project().resolve("made")).doesNotExist();
    }

    @Test
    void secretsAreHiddenUntilGranted() throws Exception {
        Path key = project.write("home/.ssh/key", "KEY");
        project.write("home/.claude/.credentials.json", "TOKEN");
        project.write("home/.claude/hooks/lib.sh", "LIB");
        assertThat(run("cat ~/.ssh/key ~/.claude/.credentials.json ~/.claude/hooks/lib.sh")
                        .stdout())
                .isEqualTo("LIB");
        assertThat(run(granted(new Grants(false, List.of(key), List.of())), Overlay.NONE)
                        .stdout())
                .isEqualTo("KEYLIB");
    }

    @Test
    void aScriptThatTheSandboxHidesGivesNoVerdictEvenUnwatched() throws Exception {
        var unwatched = new Runners(Sandbox.ofThisSystem(), Grants.NONE, null, false);
        project.write("home/bin/guard.sh", "#!/bin/sh\nexit 2\n");
        project.write("project/shim", "#!/bin/sh\nexec ~/bin/guard.sh\n");
        for (String command : List.of("~/bin/guard.sh", "./shim")) {
            project.hook("PreToolUse", command);
            Execution run = run(unwatched, Overlay.NONE);
            assertThat(run.ending()).isEqualTo(Execution.Ending.UNANSWERED);
            assertThat(run.note()).contains("The sandbox hides");
        }
    }

    @Test
    void thereIsNoNetworkUntilItIsGranted() throws Exception {
        try (var endpoint = new Endpoint(200, "")) {
            assertThat(run("bash -c ': >/dev/tcp/127.0.0.1/" + endpoint.port() + "'")
                            .exitCode())
                    .isNotZero();
            assertThat(run(granted(Grants.NONE.withNetwork()), Overlay.NONE).exitCode())
                    .isZero();
        }
    }

    @Test
    void onlyAllowedVariablesReachAHeader() throws Exception {
        try (var endpoint = new Endpoint(200, "")) {
            project.write(TestProject.SETTINGS, """
                    {"env": {"A": "a", "B": "b"}, "hooks": {"PreToolUse": [{"hooks": [{"type": "http", "url": "http://127.0.0.1:%d/",
                     "headers": {"X-Test": "$A-${B}"}, "allowedEnvVars": ["A"]}]}]}}""".formatted(endpoint.port()));
            run(granted(Grants.NONE.withNetwork()), Overlay.NONE);
            assertThat(endpoint.requests.get(0).getFirst("X-Test")).isEqualTo("a-");
        }
    }

    @Test
    void aFloodIsCutAndItsExitCodeStillCounts() throws Exception {
        Execution run = run("yes | head -c 30000000; exit 2");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.stdout()).hasSize(CapturedOutput.MAX_BYTES);
    }

    @Test
    void aChildThatOutlivesAQuickHandlerIsStillHeard() throws Exception {
        Execution run = run("(sleep 0.05; echo late; echo later >&2) & echo early");
        assertThat(run.stdout()).isEqualTo("early\nlate\n");
        assertThat(run.stderr()).isEqualTo("later\n");
    }

    @Test
    void memoryAndFileSizeAreCapped() throws Exception {
        assertThat(run("bash -c 'ulimit -d; ulimit -f'").stdout()).isEqualTo("4194304\n1048576\n");
    }

    @Test
    void aHandlerThatKillsItsOwnGroupHarmsOnlyItself() throws Exception {
        assertThat(run("kill 0").exitCode()).isEqualTo(143);
    }

    @Test
    void aProjectOfAnotherOwnerCanBeWrittenTo() throws Exception {
        project.hook("PreToolUse", "echo new >logs/a && cat logs/a >>logs/old && cat logs/old");
        Path logs = project.write("project/logs/old", "").getParent();
        Assumptions.assumeTrue(
                new ProcessBuilder("chown", "-R", "4242:4242", logs.toString())
                                .start()
                                .waitFor()
                        == 0,
                "only root can give a folder away");
        assertThat(project.run(bash("ls")).runs().get(0).execution().stdout()).isEqualTo("new\n");
        assertThat(logs.resolve("a")).doesNotExist();
    }

    @Test
    void timeoutsAndCancelsLeaveNothingBehind() throws Exception {
        String marker = "77." + ProcessHandle.current().pid();
        project.handler(
                "PreToolUse",
                Json.object()
                        .put("type", "command")
                        .put("command", "setsid sleep " + marker + " & sleep " + marker)
                        .put("timeout", 0.05));
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        Supplier<List<String>> folders = () -> List.of(temporary
                .toFile()
                .list((folder, name) ->
                        name.startsWith("hook-studio-" + ProcessHandle.current().pid() + "-")));
        List<String> before = folders.get();
        var random = new Random(1);
        for (int i = 0; i < Integer.getInteger("runs", 40); i++) {
            var task = new FutureTask<>(() -> project.run(bash("ls")));
            var thread = new Thread(task);
            thread.start();
            thread.join(1 + random.nextInt(150));
            thread.interrupt();
            thread.join();
        }
        assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
                .noneMatch(line -> line.contains(marker));
        assertThat(before).containsAll(folders.get());
        assertThat(Files.readString(Path.of("/proc/self/mounts"))).doesNotContain("hook-studio-");
    }

    @Test
    void aBackEndThatStopsNothingFailsItsSelfTestAndNothingRuns() {
        var sandbox = new Sandbox(
                List.of(new Backend() {
                    @Override
                    public String name() {
                        return "open";
                    }

                    @Override
                    public Box open(HandlerRunner.Stage stage, Grants grants) throws IOException, InterruptedException {
                        return new DirectBox(OperatingSystem.current(), stage, grants, (layout, scratch) -> List.of());
                    }
                }),
                "Install one.");
        project.hook("PreToolUse", "touch ran");
        assertThatThrownBy(() -> run(new Runners(sandbox, Grants.NONE, null), Overlay.NONE))
                .hasMessageContaining("a test write was not stopped")
                .hasMessageContaining("Nothing was run");
    }

    @Test
    void withoutASandboxDraftsRunInACopy() throws Exception {
        Path script = project.write("project/guard.sh", "#!/bin/sh\necho saved\n");
        project.hook("PreToolUse", "\"$CLAUDE_PROJECT_DIR\"/guard.sh");
        var host = new Runners(null, Grants.NONE, null);
        assertThat(run(host, Overlay.NONE).stdout()).isEqualTo("saved\n");
        assertThat(run(host, Overlay.NONE.with(Map.of(script, Overlay.Content.of("#!/bin/sh\necho draft\n", true))))
                        .stdout())
                .isEqualTo("draft\n");
        assertThat(script).content().contains("saved");
    }

    @Test
    void aRealModelIsAskedThroughTheGivenProgram() throws Exception {
        Path standIn = project.write(
                "stand-in.sh",
                "#!/bin/sh\njq -Rs --arg flags \"$*\" '{structured_output: {ok: false, reason: (. + $flags)}}'\n");
        project.handler(
                "PreToolUse",
                Json.object()
                        .put("type", "agent")
                        .put("prompt", "Judge $ARGUMENTS")
                        .put("model", "small"));
        assertThat(run(new Runners(null, Grants.NONE, standIn), Overlay.NONE).stdout())
                .contains("Judge {", "--tools Read,Grep,Glob", "--model small", "--safe-mode");
    }
}
