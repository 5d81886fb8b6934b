package dev.hookstudio.replay;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.reuse.ResultReuse;
import dev.hookstudio.replay.store.StepStore;
import dev.hookstudio.text.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** Replays sessions in parallel, and delivers their steps in the recording's order. */
final class ParallelSessions implements AutoCloseable {
    /** @param stepOffset where the event's step is stored, once it has been replayed */
    private record QueuedEvent(int number, long offset, CompletableFuture<Long> stepOffset) {}

    private final Replay replay;
    private final ResultReuse reuse;
    private final Runnable onPlayed;
    private final StepStore store;
    private final List<QueuedEvent> events = new ArrayList<>();
    private final Map<String, List<QueuedEvent>> openSessions = new HashMap<>();
    private final Queue<List<QueuedEvent>> sessions = new ConcurrentLinkedQueue<>();
    private final List<Thread> workers = new ArrayList<>();

    ParallelSessions(Replay replay, ResultReuse reuse, Runnable onPlayed) {
        this.replay = replay;
        this.reuse = reuse;
        this.onPlayed = onPlayed;
        this.store = new StepStore(replay.current, replay.older);
    }

    void add(int number, RecordedEvent entry) {
        var event = new QueuedEvent(number, store.put(entry), new CompletableFuture<>());
        events.add(event);
        List<QueuedEvent> session = openSessions.computeIfAbsent(entry.session(), id -> new ArrayList<>());
        if (session.isEmpty()) {
            sessions.add(session);
        }
        session.add(event);
        if (entry.endsSession()) {
            openSessions.remove(entry.session());
        }
    }

    int size() {
        return events.size();
    }

    void run(int jobs, Consumer<ReplayStep> listener) throws InterruptedException {
        for (int count = Math.min(jobs, sessions.size()); count > 0; count--) {
            var worker = new Thread(this::work, "replay");
            worker.setDaemon(true);
            worker.setUncaughtExceptionHandler((thread, cause) -> fail(cause));
            workers.add(worker);
        }
        workers.forEach(Thread::start);
        for (QueuedEvent event : events) {
            listener.accept(store.step(awaitStep(event)));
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
        store.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void work() {
        try {
            for (List<QueuedEvent> session = sessions.poll(); session != null; session = sessions.poll()) {
                try (var playing = new SessionReplay(replay, reuse)) {
                    for (QueuedEvent event : session) {
                        if (Thread.interrupted()) {
                            throw new InterruptedException();
                        }
                        ReplayStep step = playing.play(event.number(), store.entry(event.offset()));
                        onPlayed.run();
                        event.stepOffset().complete(store.put(step));
                    }
                }
            }
        } catch (InterruptedException cancelled) {
            fail(cancelled);
        }
    }

    private void fail(Throwable cause) {
        events.forEach(event -> event.stepOffset().completeExceptionally(cause));
    }

    private static long awaitStep(QueuedEvent event) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        try {
            return event.stepOffset().get();
        } catch (ExecutionException e) {
            Throwable failure = requireNonNull(e.getCause());
            if (failure instanceof InterruptedException cancelled) {
                throw cancelled;
            }
            if (failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError) {
                throw new InputException(
                        "Event #" + event.number()
                                + ", or one that ran beside it, is too large for this Java heap. Raise it, as with HOOK_STUDIO_JAVA_OPTIONS=-Xmx2g",
                        failure);
            }
            throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
        }
    }
}
