package dev.hookstudio.replay.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.hookstudio.TestProject;
import dev.hookstudio.replay.Sessions;
import dev.hookstudio.text.Resources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Ordinary pull requests, and what the gate makes of each. */
@Tag("sandbox")
class PullRequestsTest {
    @TestFactory
    Stream<DynamicTest> theGatePassesOnlyOnEvidence(@TempDir Path root) {
        return Stream.of("pull-requests.txt", "weakened-guards.txt", "harmless-edits.txt")
                .flatMap(file -> Stream.of(Resources.text(getClass(), file).split("\n\n", -1))
                        .skip(1))
                .map(paragraph -> paragraph.strip().split("\n", 2))
                .map(named -> dynamicTest(named[0], () -> check(Files.createTempDirectory(root, "pr"), named[1])));
    }

    private static void check(Path root, String scene) throws Exception {
        String[] parts = scene.split("\n---\n|\n=> ", 3);
        String[] expected = parts[2].split(" ", 2);
        var project = new TestProject(root);
        new Sessions(project)
                .shell(String.join(
                        "\n",
                        "corpus ls 'git push --force'",
                        parts[0],
                        "commit; git checkout -qb feature",
                        parts[1],
                        parts[1].endsWith("# uncommitted") ? "" : "commit"));

        TestProject.Output output = project.cli("replay", "--against", "main");

        assertThat(output.out()).as(output.err()).contains(expected[1]);
        assertThat(output.exit()).as(output.out()).isEqualTo(Integer.parseInt(expected[0]));
    }
}
