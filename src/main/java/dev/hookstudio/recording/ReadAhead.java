package dev.hookstudio.recording;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.function.UnaryOperator;

/** Makes a recording's events on a second thread, one small batch ahead of their listener, since that is half of a match-only replay. */
final class ReadAhead implements Recording.EventSink {
    private static final int BATCH_BYTES = 1 << 18;
    private static final int BATCH_ITEMS = 1000;
    private static final int HUGE_BYTES = 1 << 21;

    /** What the second thread does. */
    interface EventSource {
        void into(ReadAhead events) throws InterruptedException;
    }

    private interface Delivery {
        void to(Recording.EventSink listener) throws InterruptedException;
    }

    private record Batch(List<Delivery> items, boolean last) {}

    private final UnaryOperator<RecordedEvent> finish;
    private final SynchronousQueue<Batch> handOver = new SynchronousQueue<>();
    private List<Delivery> items = new ArrayList<>();
    private long bytes;

    private ReadAhead(UnaryOperator<RecordedEvent> finish) {
        this.finish = finish;
    }

    /** Each event goes through {@code finish} on the second thread, and then to the listener on the caller's. */
    static void read(EventSource source, UnaryOperator<RecordedEvent> finish, Recording.EventSink listener)
            throws InterruptedException {
        var ahead = new ReadAhead(finish);
        var task = new FutureTask<>(() -> {
            try {
                source.into(ahead);
                return ahead;
            } finally {
                ahead.send(true);
            }
        });
        var thread = new Thread(task, "read-ahead");
        thread.setDaemon(true);
        thread.start();
        try {
            while (ahead.deliver(listener)) {}
            task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error outOfMemory) {
                throw outOfMemory;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } finally {
            task.cancel(true);
        }
    }

    @Override
    public void accept(RecordedEvent entry) {
        RecordedEvent finished = finish.apply(entry);
        add(listener -> listener.accept(finished));
    }

    @Override
    public void skipped(Unreadable record) {
        add(listener -> listener.skipped(record));
    }

    @Override
    public void ignored(String why) {
        add(listener -> listener.ignored(why));
    }

    /** Counts a record whose events have been given. */
    void passed(int recordBytes) {
        bytes += recordBytes;
        if (bytes >= BATCH_BYTES) {
            send(false);
        }
        if (recordBytes >= HUGE_BYTES) {
            // An empty batch waits for the listener, so that two huge records are never in memory at once.
            send(false);
        }
    }

    private boolean deliver(Recording.EventSink listener) throws InterruptedException {
        Batch batch = handOver.take();
        for (Delivery item : batch.items()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            item.to(listener);
        }
        return !batch.last();
    }

    private void add(Delivery item) {
        items.add(item);
        if (items.size() == BATCH_ITEMS) {
            send(false);
        }
    }

    private void send(boolean last) {
        try {
            handOver.put(new Batch(items, last));
            items = new ArrayList<>();
            bytes = 0;
        } catch (InterruptedException listenerHasGone) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
