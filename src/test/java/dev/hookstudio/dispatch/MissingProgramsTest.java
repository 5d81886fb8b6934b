package dev.hookstudio.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingProgramsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/bin/sh: 1: node: not found",
                "/bin/sh: node: command not found",
                "./a b.sh: line 3: exec: node: not found",
                "guard.zsh:3: command not found: node",
                "env: node: No such file or directory",
                "/usr/bin/env: ‘node’: No such file or directory",
                "setsid: failed to execute node: No such file or directory"
            })
    void eachShellsComplaintNamesTheProgram(String line) {
        assertThat(MissingPrograms.in("before\n" + line + "\n")).containsExactly("node");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/bin/sh: 1: hooks/gone: not found",
                "/bin/sh: 1: guard.sh: not found",
                "/bin/sh: 1: source: not found",
                "/usr/bin/env: 'bash\\r': No such file or directory",
                "cat: notes: No such file or directory",
                "error: ticket: not found"
            })
    void whatNoPathWouldMendIsNotOne(String line) {
        assertThat(MissingPrograms.in(line)).isEmpty();
    }

    @Test
    @Tag("sandbox")
    void aMissingProgramIsADoubtEvenIfTheHandlerGoesOnAndAMissingScriptIsNot(@TempDir Path root) throws Exception {
        var project = new TestProject(root);
        project.hook("PreToolUse", "no-such-tool; exit 0");
        assertThat(project.run(TestProject.bash("ls")).verdict())
                .contains("did not find no-such-tool on the studio's PATH");
        project.hook("PreToolUse", "./gone.sh");
        assertThat(project.run(TestProject.bash("ls")).doubts()).isEmpty();
    }
}
