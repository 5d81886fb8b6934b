package dev.hookstudio.sandbox;

import dev.hookstudio.dispatch.Capture;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The studio's end of one run's stdout or stderr. Until it is closed, no reader sees an end before the handler has opened its side. */
final class OutputPipe implements AutoCloseable {
    private final String path;
    private final Capture capture;
    private final RandomAccessFile bothEnds;
    private @Nullable CompletableFuture<Void> pump;

    OutputPipe(String path, Capture capture) throws IOException {
        this.path = path;
        this.capture = capture;
        this.bothEnds = new RandomAccessFile(path, "rw");
    }

    /** Has a thread read it from now on, to its end. */
    CompletableFuture<Void> follow() throws IOException {
        if (pump == null) {
            pump = Processes.pump(new FileInputStream(path), capture);
        }
        return pump;
    }

    /** Reads the rest, which takes no thread if it is known that nothing more will be written. */
    CompletableFuture<Void> rest(boolean allWritten) throws IOException {
        if (pump != null || !allWritten) {
            return follow();
        }
        byte[] bytes = new byte[new FileInputStream(bothEnds.getFD()).available()];
        bothEnds.readFully(bytes);
        capture.write(bytes);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void close() throws IOException {
        bothEnds.close();
    }
}
