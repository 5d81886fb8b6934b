package dev.hookstudio.config;

import dev.hookstudio.text.InputException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets a write that has begun finish when the studio is told to stop, so that it leaves nothing half done. */
public final class StopGuard {
    private static final long TIMEOUT_SECONDS = 20;
    private static final ThreadLocal<Boolean> GUARDED = ThreadLocal.withInitial(() -> false);

    private StopGuard() {}

    /** Once the studio is stopping, no new write begins. Writes within a write count as one. */
    public static void finish(Runnable write) {
        if (GUARDED.get()) {
            write.run();
            return;
        }
        var done = new CountDownLatch(1);
        var waiter = new Thread(() -> await(done), "finish-write");
        try {
            Runtime.getRuntime().addShutdownHook(waiter);
        } catch (IllegalStateException stopping) {
            throw new InputException("Stopped before the file was written", stopping);
        }
        GUARDED.set(true);
        try {
            write.run();
        } finally {
            GUARDED.remove();
            done.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(waiter);
            } catch (IllegalStateException stopping) {
                // The waiter is running, and has just been released.
            }
        }
    }

    private static void await(CountDownLatch done) {
        try {
            done.await(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
