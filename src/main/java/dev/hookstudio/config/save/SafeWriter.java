package dev.hookstudio.config.save;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.text.InputException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces a file atomically, through a temporary file next to it. A file with hard links or another owner is written
 * in place instead, since replacing it would lose those.
 */
public final class SafeWriter {
    private static final Pattern SIBLING = Pattern.compile("\\.hook-studio-(\\d{1,18})-[0-9a-f-]{36}\\.tmp");

    private SafeWriter() {}

    /** Writes through links and keeps the mode. It can add the executable bit, and never removes it. */
    public static void write(Path file, byte[] bytes, boolean executable) {
        write(file, bytes, executable, () -> {});
    }

    /** {@code lastCheck} runs just before the file is replaced, and throws to cancel the write. */
    public static void write(Path file, byte[] bytes, boolean executable, Runnable lastCheck) {
        ShutdownDelay.finish(() -> {
            try {
                replace(resolved(file), bytes, executable, lastCheck);
            } catch (IOException e) {
                throw InputException.of(file, e);
            }
        });
    }

    private static void replace(Path target, byte[] bytes, boolean executable, Runnable lastCheck) throws IOException {
        ReadFailure.refuse(target);
        Files.createDirectories(requireNonNull(target.getParent()));
        boolean exists = Files.exists(target);
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        Path sibling = sibling(target);
        try {
            if (exists) {
                Files.copy(target, sibling, StandardCopyOption.COPY_ATTRIBUTES);
            }
            Files.write(sibling, bytes, CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
            boolean inPlace = exists && !canReplace(sibling, target);
            lastCheck.run();
            Path next = inPlace ? target : sibling;
            if (executable && !Files.isExecutable(next) && !next.toFile().setExecutable(true, false)) {
                throw new AccessDeniedException(target.toString());
            }
            if (inPlace) {
                // The temporary file proved that there is enough space. Free it for the real write.
                Files.delete(sibling);
                overwrite(target, bytes);
            } else {
                Files.move(sibling, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            Files.deleteIfExists(sibling);
        }
    }

    private static boolean canReplace(Path sibling, Path target) throws IOException {
        String identity = "unix:nlink,uid,gid,mode";
        return !target.getFileSystem().supportedFileAttributeViews().contains("unix")
                || Files.readAttributes(sibling, identity).equals(Files.readAttributes(target, identity));
    }

    /** Uses RandomAccessFile, since an interrupt would close a channel in mid-write. */
    private static void overwrite(Path target, byte[] bytes) throws IOException {
        try (var out = new RandomAccessFile(target.toFile(), "rw")) {
            out.write(bytes);
            out.setLength(bytes.length);
            out.getFD().sync();
        }
    }

    /** A temporary name next to a file. It includes the process id, so that leftovers can be recognised. */
    public static Path sibling(Path target) {
        return target.resolveSibling(
                ".hook-studio-" + ProcessHandle.current().pid() + "-" + UUID.randomUUID() + ".tmp");
    }

    /** Removes the temporary files that killed processes left next to a file. */
    public static void sweepBeside(Path file) {
        try {
            File folder = resolved(file).toFile().getParentFile();
            for (File left : requireNonNullElse(folder.listFiles(), new File[0])) {
                Matcher name = SIBLING.matcher(left.getName());
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                    Files.deleteIfExists(left.toPath());
                }
            }
        } catch (IOException notOurs) {
            // A leftover that cannot be removed must not stop the save.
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
    public static Path resolved(Path file) throws IOException {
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
