package dev.hookstudio.replay.insights;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.recording.Recording;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PastCallTest {
    @Test
    void aDeniedCallNamesWhoDeniedIt(@TempDir Path root) throws InterruptedException {
        Path transcript = Path.of(
                "src/test/resources/conformance/recordings/bug-fix/transcript/66cb8c59-911b-456e-a397-2587f9a5f1d1.jsonl");
        assertThat(PastCall.in(Recording.of(transcript), new TestProject(root).load()))
                .filteredOn(PastCall::denied)
                .extracting(PastCall::denial)
                .hasSize(2)
                .contains("denied by G.sh");
    }
}
