package dev.hookstudio.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hookstudio.TestProject;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Withheld;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("sandbox")
class MissedAbilitiesTest {
    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void start() {
        project = new TestProject(root);
    }

    /** Over a copy of the project some of these differences do not arise, and the guard then blocks. */
    private void assertBlocksOrMisses(String guard, String cause) throws InterruptedException {
        project.hook("PreToolUse", guard + " && exit 2");
        Trace trace = project.run(TestProject.bash("ls"));
        if (trace.decision() != Decision.BLOCK) {
            assertThat(trace.withheld()).containsExactly(new Withheld(Withheld.Resource.ABILITY, cause));
            assertThat(trace.verdict()).startsWith("Unknown").contains(cause);
        }
    }

    @Test
    void aProcessThatRunsOutsideIsNamed() throws InterruptedException {
        assertBlocksOrMisses("kill -0 " + ProcessHandle.current().pid(), "your other processes");
    }

    @Test
    void aFolderThatCannotBeRenamedIsNamed() throws InterruptedException {
        project.write("project/logs/a.log", "old");
        assertBlocksOrMisses("perl -e 'rename q(logs), q(logs.1) or exit 1'", "a rename to logs.1");
    }

    @Test
    void aFileOfAnotherOwnerIsNamed() throws Exception {
        assumeTrue(Files.getAttribute(root, "unix:uid").equals(0), "only root can give a file away");
        Files.setAttribute(project.write("project/logs/a.log", "old"), "unix:uid", 1234);
        assertBlocksOrMisses("echo seen >>logs/a.log", "logs/a.log (of another owner)");
    }

    @Test
    void aMissingNotifierRaisesNoDoubt() throws InterruptedException {
        project.hook("Notification", "ring-the-desk-bell");
        Trace trace = project.run(Catalogue.sample(
                Catalogue.get("Notification"), "", project.places().project()));
        assertThat(trace.incomplete()).isFalse();
        assertThat(trace.hasError()).isTrue();
    }
}
