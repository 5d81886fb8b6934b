package dev.hookstudio.system;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** File system queries for callers to whom a missing or unreadable path is not an error. */
public final class Disk {
    private Disk() {}

    /** Empty if the folder cannot be listed. */
    public static List<Path> children(Path folder) {
        try (Stream<Path> inside = Files.list(folder)) {
            return inside.toList();
        } catch (IOException | UncheckedIOException missingOrUnreadable) {
            return List.of();
        }
    }

    /** The path with its links resolved, or unchanged if it does not exist. */
    public static Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            return path;
        }
    }
}
