package dev.hookstudio.system;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A private temporary folder. It is deleted when it is closed or when the studio exits. If the studio is killed, the
 * next one to make a scratch folder deletes it.
 */
public final class ScratchFolder implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("hook-studio-(\\d{1,18})-\\d+");
    /** Held while the folder is in use. Unlike a process id, a lock is not reused, and works across containers. */
    private static final String LOCK = "lock";

    private static final Duration TIME_TO_LOCK = Duration.ofMinutes(1);
    /** Well below the path length limit of every system. */
    private static final int LONG_PATH = 400;

    private static final Cleaner CLEANER = Cleaner.create();
    private static boolean swept;

    private final Path folder;
    private final Runnable cleanUp;
    private final Thread atExit;

    public ScratchFolder() throws IOException {
        this(() -> {});
    }

    /** @param beforeDeleting stops whatever may still write to the folder */
    public ScratchFolder(Runnable beforeDeleting) throws IOException {
        this.folder = create();
        FileChannel lock = lock(folder);
        this.cleanUp = () -> {
            try (lock) {
                beforeDeleting.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                deleteTree(folder);
            }
        };
        this.atExit = new Thread(cleanUp);
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    /** Whether the path is named like a scratch folder, of this process or another. */
    public static boolean isScratchFolder(Path path) {
        return NAME.matcher(String.valueOf(path.getFileName())).matches();
    }

    public Path folder() {
        return folder;
    }

    public Path newFolder(String name) throws IOException {
        return Files.createDirectories(folder.resolve(name));
    }

    /** For a value that points into the folder and has no single owner who could close it. */
    public void closeWhenUnreachable(Object value) {
        CLEANER.register(value, this::close);
    }

    @Override
    public void close() {
        boolean open;
        try {
            open = Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException shuttingDown) {
            return;
        }
        if (open) {
            cleanUp.run();
        }
    }

    /** Sweeps only once, before this process holds a lock: testing one of its own locks would release it. */
    private static synchronized Path create() throws IOException {
        Path made = Files.createTempDirectory(
                        "hook-studio-" + ProcessHandle.current().pid() + "-")
                .toRealPath();
        if (!swept) {
            swept = true;
            sweepBeside(made);
        }
        return made;
    }

    /** The file gets its name only once it is locked, so that no sweep finds it free. */
    private static FileChannel lock(Path folder) throws IOException {
        Path fresh = folder.resolve(LOCK + ".new");
        FileChannel channel = FileChannel.open(fresh, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        channel.tryLock();
        Files.move(fresh, folder.resolve(LOCK));
        return channel;
    }

    /** Deletes the sibling folders that the same user's killed runs left behind. */
    static void sweepBeside(Path own) {
        Disk.children(requireNonNull(own.getParent())).stream()
                .filter(other -> !other.equals(own) && isAbandoned(other, own))
                .forEach(ScratchFolder::deleteTree);
    }

    private static boolean isAbandoned(Path other, Path own) {
        Matcher name = NAME.matcher(String.valueOf(other.getFileName()));
        try {
            if (!name.matches()
                    || !Files.isDirectory(other, NOFOLLOW_LINKS)
                    || !Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                return false;
            }
            if (!Files.isRegularFile(other.resolve(LOCK), NOFOLLOW_LINKS)) {
                return ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                        && Files.getLastModifiedTime(other)
                                .toInstant()
                                .plus(TIME_TO_LOCK)
                                .isBefore(Instant.now());
            }
            try (FileChannel lock = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                return lock.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException goneOrInUse) {
            return false;
        }
    }

    /** Deletes as much as it can, whatever the permissions, and never follows a link. */
    public static void deleteTree(Path root) {
        Deque<Path> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            delete(pending.pop(), root, pending);
        }
        root.toFile().delete();
    }

    /** A folder whose path is getting too long is moved up to the root and deleted from there. */
    private static void delete(Path path, Path root, Deque<Path> pending) {
        try {
            if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
                // Handlers and overlays leave folders without permissions.
                PosixFileAttributeView modes = Files.getFileAttributeView(path, PosixFileAttributeView.class);
                if (modes != null) {
                    modes.setPermissions(PosixFilePermissions.fromString("rwx------"));
                }
                if (path.toString().length() > root.toString().length() + LONG_PATH) {
                    pending.push(Files.move(path, root.resolve(UUID.randomUUID().toString())));
                    return;
                }
                Disk.children(path).forEach(child -> delete(child, root, pending));
            }
            Files.delete(path);
        } catch (IOException stillInUse) {
            // The rest still goes, and a later sweep tries this again.
        }
    }
}
