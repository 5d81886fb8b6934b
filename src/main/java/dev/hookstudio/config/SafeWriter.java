package dev.hookstudio.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/** Replaces a user's file so that it is, at every moment, either the old one or the new one. */
public final class SafeWriter {
    private SafeWriter() {}

    /** Writes through links and keeps the mode. A file is made executable on request, and never the reverse. */
    public static void write(Path file, byte[] bytes, boolean executable) {
        try {
            Path target = resolved(file);
            Files.createDirectories(requireNonNull(target.getParent()));
            boolean exists = Files.exists(target);
            if (exists && !Files.isWritable(target)) {
                throw new AccessDeniedException(target.toString());
            }
            Path sibling = target.resolveSibling(".hook-studio-" + UUID.randomUUID() + ".tmp");
            try {
                if (exists) {
                    Files.copy(target, sibling, StandardCopyOption.COPY_ATTRIBUTES);
                }
                Files.write(
                        sibling,
                        bytes,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.TRUNCATE_EXISTING,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.SYNC);
                if (executable
                        && !Files.isExecutable(sibling)
                        && !sibling.toFile().setExecutable(true, false)) {
                    throw new AccessDeniedException(target.toString());
                }
                Files.move(sibling, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(sibling);
            }
        } catch (IOException e) {
            throw InputException.of(file, e);
        }
    }

    public static void write(Path file, String text) {
        write(file, text.getBytes(UTF_8), false);
    }

    /** Whether the file could be written, or made. */
    public static boolean canWrite(Path file) {
        Path nearest = file;
        while (!Files.exists(nearest) && nearest.getParent() != null) {
            nearest = nearest.getParent();
        }
        return Files.isWritable(nearest);
    }

    /** Makes a folder that only its owner can enter. */
    public static Path privateFolder(Path folder) {
        try {
            Files.createDirectories(folder);
            PosixFileAttributeView posix = Files.getFileAttributeView(folder, PosixFileAttributeView.class);
            if (posix != null) {
                posix.setPermissions(PosixFilePermissions.fromString("rwx------"));
            }
            return folder;
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
    }

    /** Follows a link even where its target does not exist yet. */
    private static Path resolved(Path file) throws IOException {
        Path target = file.toAbsolutePath();
        for (int hops = 0; Files.isSymbolicLink(target); hops++) {
            if (hops > 40) {
                throw new FileSystemException(file.toString(), null, "its links form a loop");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }
}
