package dev.hookstudio.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.system.Posix;
import dev.hookstudio.system.SearchPath;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("sandbox")
class LoginShellTest {
    private TestProject project;

    @BeforeEach
    void make(@TempDir Path root) {
        project = new TestProject(root);
        project.write("home/.bash_profile", "echo PATH=/chatter; . ~/.bashrc\n");
        project.write("home/.bashrc", "case $- in *i*) PATH='/my nvm/bin:/bin' ;; esac\n");
    }

    private SearchPath ask(String shell, String terminal, Duration timeout) {
        return LoginShell.ask(
                (Posix) OperatingSystem.current(),
                Map.of(
                        "SHELL",
                        shell,
                        "HOME",
                        project.places().home().toString(),
                        "PATH",
                        "/venv/bin:/bin",
                        "TERM",
                        terminal),
                timeout);
    }

    @ParameterizedTest
    @CsvSource({"dumb,/my nvm/bin:/bin:/venv/bin", "xterm,/venv/bin:/bin:/my nvm/bin"})
    void itsFoldersComeFirstUnlessATerminalStartedTheStudio(String terminal, String path) {
        assertThat(ask("/bin/bash", terminal, Duration.ofMinutes(1))).isEqualTo(new SearchPath(path, true, ""));
    }

    @Test
    void aShellThatHangsOrIsMissingLeavesTheInheritedPathAndSaysWhy() {
        Path slow = project.write("slow", "#!/bin/sh\nexec sleep 600\n");
        assertThat(ask(slow.toString(), "dumb", Duration.ofMillis(50)))
                .isEqualTo(SearchPath.inherited(slow + " did not answer in time"));
        assertThat(ask("/no/shell", "dumb", Duration.ofMinutes(1)))
                .isEqualTo(SearchPath.inherited("/no/shell did not tell its PATH"));
    }
}
