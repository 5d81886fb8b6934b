package dev.hookstudio.replay;

import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.text.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs sessions side by side, each in order, and hands their steps over in the recording's order. */
final class ParallelSessions implements AutoCloseable {
    /** An event's place in the spool: first its entry's, and once it has run its step's. */
    private static final class SpooledEvent {
        final int number;
        long offset;
        volatile boolean awaited;
        boolean played;
        /** A step whose turn has come is handed over, and never spooled. */
        @Nullable
        ReplayStep handed;

        SpooledEvent(int number, long offset) {
            this.number = number;
            this.offset = offset;
        }
    }

    private final Replay replay;
    private final Reuse reuse;
    private final Runnable onPlayed;
    private final Spool spool;
    private final List<SpooledEvent> slots = new ArrayList<>();
    private final Map<String, List<SpooledEvent>> open = new HashMap<>();
    private final Queue<List<SpooledEvent>> sessions = new ConcurrentLinkedQueue<>();
    private final List<Thread> workers = new ArrayList<>();
    private @Nullable Throwable failure;

    ParallelSessions(Replay replay, Reuse reuse, Runnable onPlayed) {
        this.replay = replay;
        this.reuse = reuse;
        this.onPlayed = onPlayed;
        this.spool = new Spool(replay);
    }

    void add(int number, RecordedEvent entry) {
        var slot = new SpooledEvent(number, spool.put(entry));
        slots.add(slot);
        List<SpooledEvent> session = open.computeIfAbsent(entry.session(), id -> new ArrayList<>());
        if (session.isEmpty()) {
            sessions.add(session);
        }
        session.add(slot);
        if (entry.endsSession()) {
            open.remove(entry.session());
        }
    }

    int size() {
        return slots.size();
    }

    void run(int jobs, Consumer<ReplayStep> listener) throws InterruptedException {
        for (int count = Math.min(jobs, sessions.size()); count > 0; count--) {
            var worker = new Thread(this::work, "replay");
            worker.setDaemon(true);
            worker.setUncaughtExceptionHandler((thread, cause) -> fail(cause));
            workers.add(worker);
        }
        workers.forEach(Thread::start);
        for (SpooledEvent slot : slots) {
            await(slot);
            ReplayStep handed = slot.handed;
            slot.handed = null;
            listener.accept(handed != null ? handed : spool.step(slot.offset));
        }
    }

    /** Waits for the workers even when cancelled, so that no sandbox outlives the replay. */
    @Override
    public void close() {
        workers.forEach(Thread::interrupt);
        boolean interrupted = false;
        for (Thread worker : workers) {
            while (worker.isAlive()) {
                try {
                    worker.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        spool.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void work() {
        try {
            for (List<SpooledEvent> session = sessions.poll(); session != null; session = sessions.poll()) {
                try (var playing = new SessionReplay(replay, reuse)) {
                    for (SpooledEvent slot : session) {
                        if (Thread.interrupted()) {
                            throw new InterruptedException();
                        }
                        keep(slot, playing.play(slot.number, spool.entry(slot.offset)));
                    }
                }
            }
        } catch (InterruptedException cancelled) {
            fail(cancelled);
        }
    }

    private void keep(SpooledEvent slot, ReplayStep step) {
        if (slot.awaited) {
            slot.handed = step;
        } else {
            slot.offset = spool.put(step);
        }
        played(slot);
    }

    private synchronized void played(SpooledEvent slot) {
        slot.played = true;
        onPlayed.run();
        if (slot.awaited) {
            notifyAll();
        }
    }

    private synchronized void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
        notifyAll();
    }

    private synchronized void await(SpooledEvent slot) throws InterruptedException {
        slot.awaited = true;
        while (!slot.played && failure == null) {
            wait();
        }
        if (Thread.interrupted() || failure instanceof InterruptedException) {
            throw new InterruptedException();
        }
        if (failure != null
                && (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError)) {
            throw new InputException(
                    "Event #" + slot.number
                            + ", or one that ran beside it, is too large for this Java heap. Raise it, as with HOOK_STUDIO_JAVA_OPTIONS=-Xmx2g",
                    failure);
        }
        if (failure != null) {
            throw failure instanceof RuntimeException known ? known : new IllegalStateException(failure);
        }
    }
}
