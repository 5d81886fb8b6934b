package dev.hookstudio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.compare.ReplayStep;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("sandbox")
class SampleProjectsTest {
    static Stream<String> sound() {
        return Stream.of("security-guard", "quality-gates", "subagents", "permission-rules", "six-layers");
    }

    @ParameterizedTest
    @MethodSource("sound")
    void theCasesOfEverySamplePass(String name) {
        TestProject.Output output = sample(name).cli("test");
        assertThat(output.exit()).as(output.out() + output.err()).isZero();
    }

    @ParameterizedTest
    @MethodSource("sound")
    void noSampleGivesTheLinterMoreThanHints(String name) {
        assertThat(sample(name).cli("lint", "--format", "json").json().path("findings"))
                .allMatch(finding -> finding.path("severity").asText().equals("hint"));
    }

    @ParameterizedTest
    @MethodSource("sound")
    void everyRecordingReplaysWithABlockAndWithoutAnError(String name) throws InterruptedException {
        assertThat(replayed(sample(name).load())).noneMatch(Trace::hasError).anyMatch(Trace::isBlocked);
    }

    @ParameterizedTest
    @ValueSource(strings = {"security-guard", "subagents", "permission-rules", "six-layers"})
    void theProbeFindsNoGapInASamplesGuards(String name) {
        TestProject.Output output = sample(name).cli("probe");
        assertThat(output.exit()).as(output.out() + output.err()).isZero();
    }

    @Test
    void theRuleInSecurityGuardsReadmeNewlyBlocksOneRecordedCommand() throws InterruptedException {
        TestProject sample = sample("security-guard");
        String guard = "project/.claude/hooks/command-protections.json";
        String rule = sample.read("README.md")
                .lines()
                .filter(line -> line.startsWith("{"))
                .findFirst()
                .orElseThrow();
        Overlay edited = Overlay.NONE.with(Map.of(
                sample.root().resolve(guard),
                Overlay.Content.of(sample.read(guard).replaceFirst("\\[", "[" + rule), false)));
        List<String> before = blocked(sample.load());
        assertThat(before).contains("git push --force");
        assertThat(blocked(Configuration.load(sample.places(), edited)))
                .filteredOn(command -> !before.contains(command))
                .containsExactly("npm publish");
    }

    @Test
    void sixLayersHasAnActiveHandlerInEveryLayer() {
        assertThat(sample("six-layers").load().handlers())
                .filteredOn(Handler::isActive)
                .extracting(Handler::layer)
                .contains(Layer.values());
    }

    private static List<String> blocked(Configuration config) throws InterruptedException {
        return replayed(config).stream()
                .filter(Trace::stopsAction)
                .map(trace -> trace.event().subject())
                .toList();
    }

    private static List<Trace> replayed(Configuration config) throws InterruptedException {
        return Replay.of(config)
                .running(new Replay.RunSettings(TestProject.runners(), CannedAnswers.NONE, 1))
                .steps(Recording.of(config.places().project().resolve(".claude/logs")))
                .stream()
                .map(ReplayStep::trace)
                .toList();
    }

    private static TestProject sample(String name) {
        return new TestProject(Path.of("sample-projects", name).toAbsolutePath());
    }
}
