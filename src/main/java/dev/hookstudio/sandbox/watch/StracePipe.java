package dev.hookstudio.sandbox.watch;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.sandbox.process.Processes;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The studio's end of the pipe into which one slot's {@code strace} writes. Nothing of a trace is kept on disk. */
public final class StracePipe {
    /** The pipe is emptied in batches, since a blocking reader would be woken twice for each system call. */
    private static final long PAUSE_MILLIS = 10;

    /** The cost of tracing one call on a busy virtual machine; an idle one needs a tenth of it. */
    private static final Duration PER_CALL = Duration.ofNanos(500_000);

    private static final int MAX_CHARGED_CALLS = 20_000;
    private static final int MAX_LINE = 64 << 10;
    private static final ScheduledExecutorService TIMER =
            Executors.newSingleThreadScheduledExecutor(Processes.daemons("trace"));

    private final Path pipe;
    private final RandomAccessFile bothEnds;
    private final FileInputStream lines;
    private final byte[] buffer = new byte[MAX_LINE];
    private final Future<?> draining;
    private int filled;

    private long calls;
    private @Nullable ActivityReader reader;

    public StracePipe(Path pipe) throws IOException {
        this.pipe = pipe;
        this.bothEnds = new RandomAccessFile(pipe.toFile(), "rw");
        this.lines = new FileInputStream(bothEnds.getFD());
        this.draining = TIMER.scheduleWithFixedDelay(this::drain, 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Once the tracer has the pipe open, nobody else may open it. Handlers cannot undo this: they see it read-only. */
    public void seal() throws IOException {
        Files.setPosixFilePermissions(pipe, Set.of());
    }

    public synchronized void begin(Path cwd) {
        drain();
        reader = new ActivityReader(cwd);
        calls = 0;
    }

    /** The most time that watching can have cost this run so far. */
    public synchronized Duration delay() {
        drain();
        return PER_CALL.multipliedBy(Math.min(calls, MAX_CHARGED_CALLS));
    }

    /** A call is printed before its process goes on, so all that a finished handler did is in the pipe by now. */
    public synchronized ProcessActivity finish() {
        drain();
        ActivityReader finished = requireNonNull(reader);
        reader = null;
        return finished.finish();
    }

    public synchronized void close() throws IOException {
        draining.cancel(false);
        bothEnds.close();
    }

    private synchronized void drain() {
        try {
            for (int left = lines.available(); left > 0; ) {
                int count = lines.read(buffer, filled, Math.min(left, buffer.length - filled));
                left -= count;
                split(filled + count);
            }
        } catch (IOException e) {
            // The box has been closed, and its runs are told so by their slots.
        }
    }

    private void split(int end) {
        var text = new String(buffer, 0, end, StandardCharsets.ISO_8859_1);
        int start = 0;
        for (int stop = text.indexOf('\n', filled); stop >= 0; stop = text.indexOf('\n', start)) {
            if (reader != null) {
                calls++;
                reader.accept(text.substring(start, stop));
            }
            start = stop + 1;
        }
        filled = (end - start) % buffer.length;
        System.arraycopy(buffer, start, buffer, 0, filled);
    }
}
