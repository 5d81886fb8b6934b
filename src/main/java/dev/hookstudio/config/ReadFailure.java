package dev.hookstudio.config;

import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/** Distinguishes a missing file from an unreadable one. It opens nothing, so a FIFO cannot hang it. */
public final class ReadFailure {
    private ReadFailure() {}

    /** Why the path cannot be read as a file. Empty if it can, or if nothing is there. */
    public static Optional<String> at(Path path) {
        try {
            BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
            if (!Files.isReadable(path)) {
                return Optional.of("permission denied");
            }
            return found.isRegularFile()
                    ? Optional.empty()
                    : Optional.of(
                            found.isDirectory() ? "a folder, not a file" : "a pipe, socket or device, not a file");
        } catch (AccessDeniedException e) {
            return Optional.of("permission denied");
        } catch (IOException e) {
            return problemInParents(path.toAbsolutePath());
        }
    }

    /** Throws an {@link InputException} if the path exists and cannot be read as a file. */
    public static void refuse(Path path) {
        at(path).ifPresent(why -> {
            throw new InputException(path + ": " + why);
        });
    }

    /** Whether the path is a folder whose files can be listed and reached. */
    public static boolean canSearch(Path path) {
        return Files.isDirectory(path) && Files.isReadable(path) && Files.isExecutable(path);
    }

    /** Whether both paths exist and lead to the same file. */
    public static boolean isSameFile(Path one, Path other) {
        try {
            return Files.exists(one) && Files.isSameFile(one, other);
        } catch (IOException absent) {
            return false;
        }
    }

    private static Optional<String> problemInParents(Path path) {
        Path nearest = path;
        while (!Files.exists(nearest, LinkOption.NOFOLLOW_LINKS) && nearest.getParent() != null) {
            nearest = nearest.getParent();
        }
        if (Files.isDirectory(nearest)) {
            return Optional.empty();
        }
        String what = Files.exists(nearest) ? "not a folder" : "a link that leads nowhere";
        return Optional.of(nearest.equals(path) ? what : nearest + " is " + what);
    }
}
