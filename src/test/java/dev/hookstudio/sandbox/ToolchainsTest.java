package dev.hookstudio.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolchainsTest {
    @Test
    void aToolchainOfEitherHomeIsShownAndNoHomeItself(@TempDir Path root) throws IOException {
        Path account = root.resolve("account");
        Path shims = Files.createDirectories(account.resolve(".pyenv/shims"));
        assertThat(Toolchains.of(List.of(root.resolve("moved"), account), shims + File.pathSeparator + account))
                .contains(account.resolve(".pyenv"))
                .doesNotContain(account);
    }
}
