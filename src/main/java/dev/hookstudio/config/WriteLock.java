package dev.hookstudio.config;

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
 * Makes reading, comparing and writing one step for all of a user's windows and commands. Its file is in the studio's
 * own folder, and the system releases it however the holder ends.
 */
public enum WriteLock {
    SAVES,
    PREFERENCES,
    ARCHIVE;

    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    /** The system's lock belongs to the whole process, so threads take turns first. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final ReentrantLock threadLock = new ReentrantLock();

    /** Does the work once no one else holds the lock. The holder may take it again. */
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
