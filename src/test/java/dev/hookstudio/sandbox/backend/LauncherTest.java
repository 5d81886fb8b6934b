package dev.hookstudio.sandbox.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.system.OperatingSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How handlers are started and ended where no sandbox ends them. */
@Tag("sandbox")
@Timeout(60)
class LauncherTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    private final CapturedOutput output = new CapturedOutput();
    private final SocketLauncher sockets = new SocketLauncher();

    @TempDir
    Path folder;

    /** The runner starts as it does below a background job, which ignores some signals. */
    @BeforeEach
    void start() throws Exception {
        Path exchange = Files.createDirectory(folder.resolve("exchange"));
        sockets.start(List.of("sh", "-c", "trap '' INT QUIT HUP PIPE; exec \"$@\"", "sh", "perl"), exchange, exchange);
    }

    @AfterEach
    void close() {
        sockets.close();
    }

    private Launch.Exit run(Launcher launcher, String command, Duration timeout) throws Exception {
        Map<String, String> variables = Map.of("PATH", "/usr/bin:/bin", "LANG", "xx_XX");
        return launcher.run(
                new Launch(List.of("/bin/sh", "-c", command), folder, variables, "event\n", timeout), output, output);
    }

    private ProcessHandle printedProcess() throws InterruptedException {
        while (!output.text().endsWith("\n")) {
            Thread.sleep(10);
        }
        return ProcessHandle.of(Long.parseLong(output.text().strip())).orElseThrow();
    }

    /** One that has been killed may wait long for a container's first process to collect it, but has no program. */
    private static void awaitEnd(ProcessHandle process) throws InterruptedException {
        while (process.info().command().isPresent()) {
            Thread.sleep(10);
        }
    }

    @Test
    void allThreeStreamsAreSockets() throws Exception {
        run(sockets, "[ -S /dev/stdin ] && [ -S /dev/stdout ] && [ -S /dev/stderr ] && cat", LONG);
        assertThat(output.text()).isEqualTo("event\n");
    }

    @Test
    void noSignalIsIgnoredOrBlocked() throws Exception {
        run(sockets, "exec grep -E '^Sig(Ign|Blk)' /proc/self/status", LONG);
        // The C library keeps signals 32 and 33 for itself.
        assertThat(output.text()).matches("SigBlk:\\s0+\nSigIgn:\\s0+(18)?0{7}\n");
    }

    @Test
    void aHandlerThatKillsItsGroupKillsOnlyItself() throws Exception {
        // The test's own group is spared even if the handler has none.
        assertThat(run(sockets, "kill -s 0 -- -$$ && kill 0; exit 1", LONG).code())
                .isEqualTo(143);
        assertThat(output.text()).isEmpty();
    }

    @Test
    void aBackgroundChildOutlivesItsHandlerButNotItsBox() throws Exception {
        run(sockets, "sleep 600 & echo $!", LONG);
        ProcessHandle child = printedProcess();
        assertThat(child.info().command()).isPresent();
        sockets.close();
        awaitEnd(child);
    }

    @Test
    void aTimeoutLetsATrapCleanUpAndKillsAChildThatLeftTheGroup() throws Exception {
        String command = "trap 'touch cleaned; exit' TERM; setsid sleep 600 & echo $!; wait";
        var task = new FutureTask<>(() -> run(sockets, command, Duration.ofSeconds(2)));
        new Thread(task).start();
        ProcessHandle child = printedProcess();
        assertThat(task.get().code()).isNull();
        assertThat(folder.resolve("cleaned")).exists();
        awaitEnd(child);
    }

    @Test
    void closingEndsAHandlerThatStillRunsAndGivesNoResult() throws Exception {
        var task = new FutureTask<>(() -> run(sockets, "(sleep 600 & echo $!); sleep 600", LONG));
        new Thread(task).start();
        ProcessHandle orphan = printedProcess();
        sockets.close();
        assertThatThrownBy(task::get).hasCauseInstanceOf(InterruptedException.class);
        awaitEnd(orphan);
    }

    @Test
    void withoutPerlAHandlerGetsPipesAndEndsWithItsBox() throws Exception {
        var pipes = new PipeLauncher(OperatingSystem.current());
        var task = new FutureTask<>(() -> run(pipes, "[ -p /dev/stdin ] && { sleep 600 & echo $!; wait; }", LONG));
        new Thread(task).start();
        ProcessHandle child = printedProcess();
        pipes.close();
        assertThatThrownBy(task::get).hasCauseInstanceOf(InterruptedException.class);
        awaitEnd(child);
    }

    @Test
    void pipesAreNamedAndLeaveNoVerdictOnCodeThatCouldTell() {
        var blocked = new Execution(Execution.Ending.ANSWERED, 2, "", "", 1, "", Execution.Evidence.of(""));
        Execution plain = PipeLauncher.reviewed(blocked, "event=$(cat)");
        assertThat(plain.ending()).isEqualTo(Execution.Ending.ANSWERED);
        assertThat(plain.note()).contains("no Perl");
        Execution byName = PipeLauncher.reviewed(blocked, "event=$(cat /dev/stdin)");
        assertThat(byName.ending()).isEqualTo(Execution.Ending.UNANSWERED);
        assertThat(byName.note()).contains("no Perl", "/dev/stdin");
    }
}
