package dev.hookstudio.sandbox.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandlerEnvironmentTest {
    /** Starts the real launcher, with a stand-in for Java that prints its locale variables. */
    @ParameterizedTest
    @ValueSource(strings = {"LANG=C", "LC_ALL=POSIX", "LC_ALL=C.UTF-8", "LANG=xx_XX.UTF-8"})
    void aHandlerGetsTheUsersLocaleWhateverTheLauncherGaveJava(String setting, @TempDir Path root) throws Exception {
        var files = new TestProject(root);
        files.write("lib/runtime/bin/java", "#!/bin/sh\nenv | grep -E 'LC_|LANG'\n");
        Path launcher = files.write("bin/hook-studio", Files.readString(Path.of("src/main/scripts/hook-studio")));
        Process process =
                new ProcessBuilder("env", "-i", "PATH=/usr/bin:/bin", setting, launcher.toString(), "list").start();
        Map<String, String> javas = process.inputReader(UTF_8)
                .lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        assertThat(javas).containsEntry("LC_ALL", "C.UTF-8");
        assertThat(HandlerEnvironment.withUsersLocale(javas).entrySet())
                .map(Object::toString)
                .containsExactly(setting);
    }
}
