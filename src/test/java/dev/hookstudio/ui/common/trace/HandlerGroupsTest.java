package dev.hookstudio.ui.common.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class HandlerGroupsTest {
    @TempDir
    Path root;

    @Test
    void theDeciderLeadsAndAFailureIsNeverFoldedAway() throws Exception {
        var project = new TestProject(root);
        project.write(TestProject.SETTINGS, """
                {"hooks": {"PreToolUse": [
                  {"matcher": "Read", "hooks": [{"type": "command", "command": "exit 0"}]},
                  {"hooks": [
                    {"type": "command", "command": "true"},
                    {"type": "command", "command": "exit 1"},
                    {"type": "command", "command": "cd . && grep -q force && exit 2; exit 0"}]}]}}
                """);
        Trace trace = project.run(TestProject.bash("git push --force"));
        HandlerGroups groups = HandlerGroups.of(trace, null);
        assertThat(trace.verdict()).isEqualTo("Denied by inline grep hook (Project).");
        assertThat(groups.prominent())
                .extracting(run -> run.exitCode().orElseThrow())
                .containsExactly(2, 1);
        assertThat(groups.folded()).extracting(OutcomeText::effect).containsExactly("no objection", "skipped");
        assertThat(groups.foldTitle()).isEqualTo("1 other handler had no objection, 1 skipped");
    }
}
