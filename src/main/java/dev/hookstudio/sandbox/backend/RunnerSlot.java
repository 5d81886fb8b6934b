package dev.hookstudio.sandbox.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.sandbox.watch.ActivityReader;
import dev.hookstudio.sandbox.watch.StracePipe;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The files and pipes through which one handler at a time runs in a {@link ResidentBox}. */
final class RunnerSlot {
    static final int GONE = -1;

    private final int number;
    private final String prefix;
    private final Consumer<String> runner;
    private final RandomAccessFile go;

    private final @Nullable StracePipe tracer;
    private final BlockingQueue<Integer> reports = new LinkedBlockingQueue<>();

    private int pid;

    private boolean clean;

    /** @param runner takes commands for {@code runner.sh} */
    RunnerSlot(Path exchange, int number, boolean traced, Consumer<String> runner)
            throws IOException, InterruptedException {
        this.number = number;
        this.prefix = exchange.resolve(number + ".").toString();
        this.runner = runner;
        Process mkfifo =
                new ProcessBuilder("mkfifo", prefix + "go", prefix + "out", prefix + "err", prefix + "trace").start();
        if (!Processes.await(() -> mkfifo.waitFor() == 0)) {
            throw new IOException("mkfifo failed in " + exchange);
        }
        // A pipe that is opened for both reading and writing never waits for its other end.
        this.go = new RandomAccessFile(prefix + "go", "rw");

        this.tracer = traced ? new StracePipe(Path.of(prefix + "trace")) : null;
    }

    /** Waits until the runner serves this slot, so that a tracer's start is not counted as a handler's time. */
    void open() throws IOException, InterruptedException {
        runner.accept((tracer == null ? "open " : "watch ") + number);
        pid = requireAlive(requireNonNullElse(reports.poll(30, TimeUnit.SECONDS), GONE));
        if (tracer != null) {
            tracer.seal();
        }
    }

    /** Takes what the runner says: the slot's process id, and then each handler's exit code. */
    void report(int value) {
        reports.add(value);
    }

    /** False once something that a handler left behind may still write to the pipes. */
    boolean isClean() {
        return clean;
    }

    Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException {
        clean = false;
        write(ActivityReader.START_MARK, launch.stdin());
        write("sh", SlotScript.of(launch));
        if (tracer != null) {
            tracer.begin(launch.cwd());
        }
        CompletableFuture<Void> output;
        Launch.Exit exit;
        // Held open during the run, or the readers would see the pipes end before the handler has opened them.
        var out = new RandomAccessFile(prefix + "out", "rw");
        var err = new RandomAccessFile(prefix + "err", "rw");
        try (out;
                err) {
            output = CompletableFuture.allOf(
                    Processes.pump(new FileInputStream(prefix + "out"), stdout),
                    Processes.pump(new FileInputStream(prefix + "err"), stderr));
            exit = startAndWait(launch.timeout());
        }
        clean = exit.code() != null && Processes.drained(output);
        return tracer == null ? exit : new Launch.Exit(exit.code(), exit.millis(), tracer.finish());
    }

    void close() {
        try (go) {
            clean = false;
            if (tracer != null) {
                tracer.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int requireAlive(int report) throws IOException {
        if (report == GONE) {
            throw new IOException("the sandbox has ended");
        }
        return report;
    }

    private Launch.Exit startAndWait(Duration timeout) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Integer code = null;
        try {
            go.write('\n');
            code = reports.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (code == null && tracer != null) {
                // Tracing slows a handler, so it has certainly timed out only once it has used up that delay too.
                code = reports.poll(tracer.delay().toMillis(), TimeUnit.MILLISECONDS);
            }
        } finally {
            if (code == null) {
                runner.accept("end " + pid);
            }
        }
        return Launch.Exit.since(start, code == null ? null : requireAlive(code));
    }

    /** Always a new file, since a child of the previous handler may still have the old one open. */
    private void write(String suffix, String text) throws IOException {
        Path file = Path.of(prefix + suffix);
        Files.deleteIfExists(file);
        Files.write(file, text.getBytes(UTF_8));
    }
}
