package dev.hookstudio.cli.options;

import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The home folder, which holds the user's settings and the studio's own files. */
public class HomeOption {
    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The home folder, also ~ for handlers (default: yours).")
    @Nullable
    Path home;

    Path home() {
        return real(
                home != null ? home : Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home"))));
    }

    public StudioHome studioHome() {
        return StudioHome.under(home());
    }

    /** Claude Code works with real paths, and a sandbox cannot mount over a link. */
    static Path real(Path path) {
        try {
            return Files.exists(path)
                    ? path.toRealPath()
                    : path.toAbsolutePath().normalize();
        } catch (IOException e) {
            throw InputException.of(path, e);
        }
    }
}
