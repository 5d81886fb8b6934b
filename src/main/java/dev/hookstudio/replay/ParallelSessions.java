package dev.hookstudio.replay;

import dev.hookstudio.recording.Entry;
import dev.hookstudio.text.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Runs sessions side by side, each in order, and hands their steps over in the recording's order. */
final class ParallelSessions implements AutoCloseable {
    /** An event's place in the spool: first its entry's, and once it has run its step's. */
    private static final class Slot {
        final int number;
        long offset;
        boolean played;

        Slot(int number, long offset) {
            this.number = number;
            this.offset = offset;
        }
    }

    private final Replay replay;
    private final Reuse reuse;
    private final Runnable onPlayed;
    private final Spool spool;
    private final List<Slot> slots = new ArrayList<>();
    private final Map<String, List<Slot>> open = new HashMap<>();
    private final Queue<List<Slot>> sessions = new ConcurrentLinkedQueue<>();
    private final List<Thread> workers = new ArrayList<>();
    private @Nullable Throwable failure;

    ParallelSessions(Replay replay, Reuse reuse, Runnable onPlayed) {
        this.replay = replay;
        this.reuse = reuse;
        this.onPlayed = onPlayed;
        this.spool = new Spool(replay);
    }

    void add(int number, Entry entry) {
        var slot = new Slot(number, spool.put(entry));
        slots.add(slot);
        List<Slot> session = open.computeIfAbsent(entry.session(), id -> new ArrayList<>());
        if (session.isEmpty()) {
            sessions.add(session);
        }
        session.add(slot);
        if (Lane.ends(entry)) {
            open.remove(entry.session());
        }
    }

    int size() {
        return slots.size();
    }

    void run(int jobs, Replay.Listener listener) throws InterruptedException {
        for (int count = Math.min(jobs, sessions.size()); count > 0; count--) {
            var worker = new Thread(this::work, "replay");
            worker.setDaemon(true);
            worker.setUncaughtExceptionHandler((thread, cause) -> fail(cause));
            workers.add(worker);
        }
        workers.forEach(Thread::start);
        for (Slot slot : slots) {
            listener.accept(spool.step(await(slot)));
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
            for (List<Slot> session = sessions.poll(); session != null; session = sessions.poll()) {
                try (var lane = new Lane(replay, reuse)) {
                    for (Slot slot : session) {
                        if (Thread.interrupted()) {
                            throw new InterruptedException();
                        }
                        played(slot, spool.put(lane.play(slot.number, spool.entry(slot.offset))));
                    }
                }
            }
        } catch (InterruptedException cancelled) {
            fail(cancelled);
        }
    }

    private synchronized void played(Slot slot, long offset) {
        slot.offset = offset;
        slot.played = true;
        onPlayed.run();
        notifyAll();
    }

    private synchronized void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
        notifyAll();
    }

    private synchronized long await(Slot slot) throws InterruptedException {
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
        return slot.offset;
    }
}
