package dev.hookstudio.recording;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;

/** Parses a log on a second thread, one small batch ahead of its reader, since parsing is a third of a match-only replay. */
final class ReadAhead {
    private static final int BATCH_BYTES = 1 << 18;
    private static final int BATCH_RECORDS = 1000;

    /** Called in the file's order, on the caller's thread. */
    interface Reader {
        void read(Frame frame) throws InterruptedException;

        void skipped(Unreadable record);
    }

    private interface Delivery {
        void to(Reader reader) throws InterruptedException;
    }

    private record Batch(List<Delivery> records, boolean last) {}

    private final SynchronousQueue<Batch> handOver = new SynchronousQueue<>();
    private List<Delivery> records = new ArrayList<>();

    private ReadAhead() {}

    static void read(Path file, Reader reader) throws IOException, InterruptedException {
        var ahead = new ReadAhead();
        var parsing = new FutureTask<>(() -> {
            ahead.parse(file);
            return file;
        });
        var thread = new Thread(parsing, "read-ahead");
        thread.setDaemon(true);
        thread.start();
        try {
            while (ahead.deliver(reader)) {}
            parsing.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException unreadable) {
                throw unreadable;
            } else if (e.getCause() instanceof Error outOfMemory) {
                throw outOfMemory;
            }
            throw new IllegalStateException(e);
        } finally {
            parsing.cancel(true);
        }
    }

    private boolean deliver(Reader reader) throws InterruptedException {
        Batch batch = handOver.take();
        for (Delivery record : batch.records()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            record.to(reader);
        }
        return !batch.last();
    }

    private void parse(Path file) throws IOException {
        try (Frames frames = Frames.open(file, record -> add(reader -> reader.skipped(record)))) {
            long sent = 0;
            while (addNext(frames)) {
                long size = frames.bytesRead() - sent;
                if (size >= BATCH_BYTES) {
                    send(false);
                    sent += size;
                }
                if (size >= 8 * BATCH_BYTES) {
                    // An empty batch waits for the reader, so that two huge records are never in memory at once.
                    send(false);
                }
            }
        } finally {
            send(true);
        }
    }

    private boolean addNext(Frames frames) throws IOException {
        Frame frame = frames.next();
        if (frame != null) {
            add(reader -> reader.read(frame));
        }
        return frame != null;
    }

    private void add(Delivery record) {
        records.add(record);
        if (records.size() == BATCH_RECORDS) {
            send(false);
        }
    }

    private void send(boolean last) {
        try {
            handOver.put(new Batch(records, last));
            records = new ArrayList<>();
        } catch (InterruptedException readerHasGone) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
