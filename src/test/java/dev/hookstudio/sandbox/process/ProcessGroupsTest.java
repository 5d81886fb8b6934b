package dev.hookstudio.sandbox.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.system.Posix;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each system's way to start a group is run here. */
@Tag("sandbox")
class ProcessGroupsTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    private final CapturedOutput stdout = new CapturedOutput();

    private Launch.Exit run(ProcessGroups groups, Posix system, String command, Duration timeout) throws Exception {
        assumeTrue(system == Posix.MACOS || OperatingSystem.current() == Posix.LINUX, "only Linux has setsid");
        var launch = new Launch(
                system.detached(system.shell(command, Map.of())),
                Path.of("/"),
                Map.of("PATH", "/usr/bin:/bin", "LANG", "xx_XX"),
                "",
                timeout);
        return groups.run(launch, stdout, stdout);
    }

    private ProcessHandle printedProcess() {
        return ProcessHandle.of(Long.parseLong(stdout.text().strip())).orElseThrow();
    }

    /** One that has been killed may wait long for a container's first process to collect it, but has no program. */
    private static void awaitEnd(ProcessHandle process) throws InterruptedException {
        while (process.info().command().isPresent()) {
            Thread.sleep(10);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerThatKillsItsGroupKillsOnlyItself(Posix system) throws Exception {
        try (var groups = new ProcessGroups(system)) {
            // The test's own group is spared even if the handler has none.
            assertThat(run(groups, system, "kill -s 0 -- -$$ && kill 0; exit 1", LONG)
                            .code())
                    .isEqualTo(143);
            assertThat(stdout.text()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(60)
    void aBackgroundChildOutlivesItsHandlerButNotItsBox(Posix system) throws Exception {
        ProcessHandle child;
        try (var groups = new ProcessGroups(system)) {
            run(groups, system, "sleep 600 >/dev/null 2>&1 & echo $!", LONG);
            child = printedProcess();
            assertThat(child.info().command()).isPresent();
        }
        awaitEnd(child);
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(60)
    void closingEndsAHandlerThatStillRunsAndGivesNoResult(Posix system) throws Exception {
        assumeTrue(system == Posix.MACOS || OperatingSystem.current() == Posix.LINUX, "only Linux has setsid");
        var groups = new ProcessGroups(system);
        var task = new FutureTask<>(() -> run(groups, system, "(sleep 600 & echo $!); sleep 600", LONG));
        new Thread(task).start();
        while (!stdout.text().endsWith("\n")) {
            Thread.sleep(10);
        }
        ProcessHandle orphan = printedProcess();
        groups.close();
        assertThatThrownBy(task::get).hasCauseInstanceOf(InterruptedException.class);
        awaitEnd(orphan);
    }
}
