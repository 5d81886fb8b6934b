package dev.hookstudio.sandbox.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrowdingTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final Launch.Exit BUSY = new Launch.Exit(null, 3000).withProcessorTime(Duration.ofSeconds(1));
    private static final Launch.Exit ASLEEP = new Launch.Exit(null, 3000).withProcessorTime(Duration.ofMillis(20));

    private final HookEvent event = TestProject.bash("ls");

    @Test
    void aBusyHandlersTimeoutIsInDoubtOnceAnotherEventHasRunBesideIt() {
        try (var run = Crowding.around(event)) {
            assertThat(run.doubtAbout(BUSY, TIMEOUT, 1)).isEmpty();
            Crowding.around(TestProject.bash("ls")).close();
            assertThat(run.doubtAbout(BUSY, TIMEOUT, 1).orElseThrow()).contains("--jobs 1");
            assertThat(run.doubtAbout(ASLEEP, TIMEOUT, 1)).isEmpty();
            assertThat(run.doubtAbout(BUSY, TIMEOUT, 16)).isEmpty();
        }
    }

    @Test
    void handlersOfOneEventRunSideBySideInClaudeCodeToo() {
        try (var run = Crowding.around(event)) {
            Crowding.around(event).close();
            assertThat(run.doubtAbout(BUSY, TIMEOUT, 1)).isEmpty();
        }
    }

    @Test
    @Tag("sandbox")
    void aGuardThatComputesUntilItsTimeoutInACrowdGetsNoVerdict(@TempDir Path root) throws Exception {
        var project = new TestProject(root);
        project.handler(
                "PreToolUse",
                Json.object()
                        .put("type", "command")
                        .put("command", "while :; do :; done")
                        .put("timeout", 0.5));
        List<Crowding> others = Stream.generate(() -> Crowding.around(TestProject.bash("ls")))
                .limit(20L * Runtime.getRuntime().availableProcessors())
                .toList();
        try {
            HandlerRun run = project.run(event).runs().get(0);
            assertThat(run.status()).isEqualTo(HandlerRun.Status.UNANSWERED);
            assertThat(run.why()).contains("parallel jobs");
        } finally {
            others.forEach(Crowding::close);
        }
    }
}
