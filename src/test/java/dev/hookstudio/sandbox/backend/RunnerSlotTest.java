package dev.hookstudio.sandbox.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.Processes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a handler meets in a slot that has served others before it. */
@Tag("sandbox")
class RunnerSlotTest {
    private static final Sandbox SANDBOX = Sandbox.ofThisSystem();

    private Path folder;
    private Box box;

    @BeforeEach
    void open(@TempDir Path root) throws Exception {
        assertThat(SANDBOX.status().whyUnwatched())
                .as("these tests need strace")
                .isEmpty();
        var project = new TestProject(root.toRealPath());
        folder = project.write("project/it's 100%/notes.txt", "").getParent();
        box = SANDBOX.open(
                new HandlerRunner.Stage(project.load().effective(), Overlay.NONE, CannedAnswers.NONE, true),
                Grants.NONE);
    }

    @AfterEach
    void close() {
        if (box != null) {
            box.close();
        }
    }

    private String run(String command, Map<String, String> variables) throws Exception {
        var output = new CapturedOutput();
        var launch = new Launch(List.of("/bin/sh", "-c", command), folder, variables, "", Duration.ofSeconds(30));
        assertThat(box.trace(launch, output, output).code()).isNotNull();
        return output.text().strip();
    }

    private String run(String command) throws Exception {
        return run(command, Map.of());
    }

    private Launch.Exit start(boolean watched, Launch launch, CapturedOutput output) throws Exception {
        return watched ? box.trace(launch, output, output) : box.run(launch, output, output);
    }

    /** The exit code and the output of each of two runs. */
    private List<String> twice(boolean watched, Map<String, String> variables, String... argv) throws Exception {
        List<String> results = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            var output = new CapturedOutput();
            var launch = new Launch(List.of(argv), folder, variables, "", Duration.ofSeconds(30));
            results.add((start(watched, launch, output).code() + " " + output.text()).strip());
        }
        return results;
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143", "QUIT, 131", "KILL, 137"})
    void aHandlerThatSignalsItsGroupEndsAlone(String signal, String code) throws Exception {
        for (boolean watched : List.of(true, false)) {
            assertThat(twice(watched, Map.of(), "/bin/sh", "-c", "kill -" + signal + " 0; sleep 20"))
                    .containsExactly(code, code);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TMOUT=0.001", "FUNCNEST=1", "BASH_XTRACEFD=1", "REPLY=load", "exchange=/", "PATH=/none"})
    void aVariableReachesTheHandlerAndDoesNotSteerTheSlot(String assignment) throws Exception {
        String[] parts = assignment.split("=", -1);
        assertThat(twice(false, Map.of(parts[0], parts[1]), "/usr/bin/printenv", parts[0]))
                .containsExactly("0 " + parts[1], "0 " + parts[1]);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHandlerThatStopsItselfTimesOut(boolean watched) throws Exception {
        var launch =
                new Launch(List.of("/bin/sh", "-c", "kill -STOP $$"), folder, Map.of(), "", Duration.ofMillis(300));
        assertThat(start(watched, launch, new CapturedOutput()).code()).isNull();
        assertThat(twice(watched, Map.of(), "/bin/echo", "next")).containsExactly("0 next", "0 next");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSlotThatWasKilledIsNoTimeout(boolean watched) {
        var launch = new Launch(List.of("/bin/sh", "-c", "kill $PPID"), folder, Map.of(), "", Duration.ofSeconds(10));
        assertThatThrownBy(() -> start(watched, launch, new CapturedOutput())).hasMessage("the sandbox has ended");
    }

    @Test
    void aBareNameIsAProgramAndNeverABuiltin() throws Exception {
        assertThat(twice(false, Map.of(), "exit", "2")).allMatch(result -> result.startsWith("127 "));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTimeoutKillsItsHandlersGroupAndNotWhatAnEarlierRunLeft(boolean watched) throws Exception {
        String leave = "sleep 60 >/dev/null 2>&1 & echo $! >>left";
        twice(watched, Map.of(), "/bin/sh", "-c", leave);
        String hang = "sleep 60 & echo $$ $! >hung; wait";
        var launch = new Launch(List.of("/bin/sh", "-c", hang), folder, Map.of(), "", Duration.ofSeconds(1));
        assertThat(start(watched, launch, new CapturedOutput()).code()).isNull();
        assertThat(run("for pid in $(cat hung); do while kill -0 $pid 2>/dev/null; do sleep 0.05; done; done;"
                        + " kill $(cat left) && wc -w <hung"))
                .isEqualTo("2");
    }

    @Test
    void noVariableAndNoDescriptorIsLeftForTheNextRun() throws Exception {
        assertThat(run("echo \"$MINE\"", Map.of("MINE", "a 'b'\n%s"))).isEqualTo("a 'b'\n%s");
        assertThat(run("echo \"${MINE-unset}\"; ls /proc/self/fd").lines())
                .containsExactly("unset", "0", "1", "2", "3");
        assertThat(run("echo \"$CLAUDE_EFFORT\"", Map.of("CLAUDE_EFFORT", "low")))
                .isEqualTo("low");
        assertThat(run("echo \"${CLAUDE_EFFORT-unset}\"")).isEqualTo("unset");
    }

    @ParameterizedTest
    @ValueSource(strings = {"C.UTF-8", "C.utf8", "C", "en_US.UTF-8", "xx_YY"})
    void aLocaleIsWhatItIsOutside(String name) throws Exception {
        String command =
                "{ locale -a; locale -k charmap ctype-class-names d_t_fmt collate-nrules; printf 'é日' | wc -m; } 2>&1";
        Map<String, String> variables = Map.of("LC_ALL", name, "PATH", "/usr/bin:/bin");
        var outside = new CapturedOutput();
        Processes.run(
                new Launch(List.of("/bin/sh", "-c", command), folder, variables, "", Duration.ofSeconds(30)),
                outside,
                new CapturedOutput());
        assertThat(run(command, variables))
                .contains("charmap")
                .isEqualTo(outside.text().strip());
    }

    @Test
    void aWorkingFolderThatWasReplacedIsEnteredAgain() throws Exception {
        String replace = "ls; rm -r \"$PWD\"; mkdir \"$PWD\"; : >\"$PWD/new\"";
        assertThat(List.of(run(replace), run(replace))).containsExactly("notes.txt", "new");
    }
}
