package dev.hookstudio.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.TestProject;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("sandbox")
class CrashedGuardTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sh -c 'if then'            | denied | false
            echo No >&2; exit 2        | denied | true
            ./gone.sh                  | passes | false
            set -u; echo $UNSET_NAME   | denied | false
            echo Careful >&2; exit 1   | passes | true
            """)
    void aCaseNeverPassesBecauseItsGuardCrashed(String command, String outcome, boolean passes, @TempDir Path root)
            throws InterruptedException {
        var project = new TestProject(root);
        project.hook("PreToolUse", command);

        assertThat(Expectation.outcome(outcome)
                        .check(project.run(TestProject.bash("ls")))
                        .isEmpty())
                .isEqualTo(passes);
    }

    @Test
    void aCaseThatNamesTheExitCodeMeansToTestTheCrash(@TempDir Path root) throws InterruptedException {
        var project = new TestProject(root);
        project.hook("PreToolUse", "./gone.sh");
        Trace trace = project.run(TestProject.bash("ls"));
        ObjectNode expected = Json.object().put("outcome", "passes");
        expected.putObject("exitCodes").put(trace.runs().get(0).handler().name(), 127);

        assertThat(new Expectation(expected).check(trace)).isEmpty();
    }
}
