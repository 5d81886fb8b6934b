package dev.hookstudio.config.save;

import dev.hookstudio.text.InputException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Delays the JVM's shutdown until a write has finished, so that no file is left half written. */
public final class ShutdownDelay {
    private static final long TIMEOUT_SECONDS = 20;
    private static final ThreadLocal<Boolean> GUARDED = ThreadLocal.withInitial(() -> false);

    private ShutdownDelay() {}

    /** Runs the write, or throws if shutdown has begun. Nested writes count as part of the outer one. */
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
                // The hook is already running, and the latch has just released it.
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
