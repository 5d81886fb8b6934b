package dev.hookstudio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SampleProjectsTest {
    @ParameterizedTest
    @ValueSource(strings = {"security-guard", "quality-gates", "subagents", "six-layers"})
    void theCasesOfEverySamplePass(String name) {
        TestProject.Output output = sample(name).cli("test");
        assertThat(output.exit()).as(output.out() + output.err()).isZero();
    }

    @Test
    void sixLayersHasAnActiveHandlerInEveryLayer() {
        assertThat(sample("six-layers").load().handlers())
                .filteredOn(Handler::isActive)
                .extracting(Handler::layer)
                .contains(Layer.values());
    }

    private static TestProject sample(String name) {
        return new TestProject(Path.of("sample-projects", name).toAbsolutePath());
    }
}
