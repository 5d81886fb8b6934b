package dev.hookstudio.replay.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.replay.Sessions;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pull requests that edit the list of protections, in a project without cases or a corpus. */
@Tag("sandbox")
class ProtectionChangesTest {
    @ParameterizedTest
    @ValueSource(strings = {"del(.protections[0])", ".protections[0].except = [\"db/seeds/**\"]"})
    void aRemovedRowOrANewExceptionIsLostProtection(String edit, @TempDir Path root) throws Exception {
        var project = new TestProject(root);
        project.cli("protect", "--path", "db/**");
        new Sessions(project).shell("""
                rm -r .hook-studio/cases; commit
                git show HEAD:.claude/hooks/protections.json | jq '%s' >.claude/hooks/protections.json
                """.formatted(edit));

        assertThat(project.cli("replay", "--against", "HEAD").out()).contains("Lost protection: Project protect.sh");
    }
}
