package dev.hookstudio.config.home;

import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Keeps a user's windows and commands from changing the same files at once. It is a file lock in the studio's own
 * folder, so the system releases it even after a crash.
 */
public enum WriteLock {
    SAVES,
    PREFERENCES,
    ARCHIVE;

    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    /** A file lock is held by the whole process, so threads need a lock of their own. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final ReentrantLock threadLock = new ReentrantLock();

    /** Runs the work while holding the lock, which is reentrant. */
    public <T> T holding(StudioHome home, Supplier<T> work) {
        threadLock.lock();
        try {
            return threadLock.getHoldCount() > 1
                    ? work.get()
                    : holdingFile(home.writable(Words.id(this) + ".lock"), work);
        } finally {
            threadLock.unlock();
        }
    }

    private static <T> T holdingFile(Path file, Supplier<T> work) {
        try (var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            long start = System.nanoTime();
            while (channel.tryLock() == null) {
                if (System.nanoTime() - start > TIMEOUT.toNanos()) {
                    throw new InputException(file + ": another Hook Studio is still writing, so nothing was written");
                }
                Thread.sleep(10);
            }
            return work.get();
        } catch (IOException e) {
            throw InputException.of(file, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException("Cancelled before anything was written", e);
        }
    }
}
