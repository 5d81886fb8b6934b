package dev.hookstudio.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.dispatch.Capture;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The files and pipes through which one handler at a time runs in a {@link ResidentBox}. */
final class RunnerSlot {
    static final int GONE = -1;

    /**
     * After a watched run that ended within this time, the next is expected to. Until it is over, that run shares
     * one core with its tracer, and its output waits in the pipes so that no thread has to be woken.
     */
    private static final long SHORT_MILLIS = 200;

    private static final int PIPE_BYTES = 64 << 10;

    private final int number;
    private final String prefix;
    private final Consumer<String> runner;
    private final RandomAccessFile go;
    private final RandomAccessFile input;
    private final @Nullable StracePipe tracer;
    private final BlockingQueue<Integer> reports = new LinkedBlockingQueue<>();
    private @Nullable SlotScript script;
    private int pid;
    private int core = Cores.ANY;
    private boolean expectsShortRun;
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
        this.input = new RandomAccessFile(prefix + ActivityReader.START_MARK, "rw");
        this.tracer = traced ? new StracePipe(Path.of(prefix + "trace")) : null;
    }

    /** Waits until the runner serves this slot, so that a tracer's start is not counted as a handler's time. */
    void open() throws IOException, InterruptedException {
        runner.accept(tracer == null ? "open " + number : "watch " + number + " " + Cores.OF_THIS_MACHINE.bytes());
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

    /** @param slots how many the box has, this one included */
    Launch.Exit run(Launch launch, Capture stdout, Capture stderr, int slots) throws IOException, InterruptedException {
        clean = false;
        boolean changed = prepare(launch);
        if (tracer != null) {
            tracer.begin(launch.cwd());
        }
        CompletableFuture<Void> output;
        Launch.Exit exit;
        boolean over;
        try (var out = new OutputPipe(prefix + "out", stdout);
                var err = new OutputPipe(prefix + "err", stderr)) {
            exit = await(changed, slots, launch.timeout(), List.of(out, err));
            over = exit.code() != null && tracer != null && tracer.sawAllEnd();
            output = CompletableFuture.allOf(out.rest(over), err.rest(over));
        }
        if (!over) {
            releaseCore();
        }
        clean = exit.code() != null && Processes.drained(output);
        expectsShortRun = over && exit.millis() < SHORT_MILLIS && stdout.total() + stderr.total() < PIPE_BYTES;
        return tracer == null ? exit : new Launch.Exit(exit.code(), exit.millis(), tracer.finish());
    }

    void close() {
        try (go;
                input) {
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

    @SuppressWarnings("FutureReturnValueIgnored")
    private Launch.Exit await(boolean changed, int slots, Duration timeout, List<OutputPipe> outputs)
            throws IOException, InterruptedException {
        long shortMillis = expectsShortRun ? Math.min(SHORT_MILLIS, timeout.toMillis() / 10) : 0;
        Cores.Turn turn = shortMillis == 0 ? Cores.Turn.NONE : Cores.OF_THIS_MACHINE.take(core, slots);
        long start = System.nanoTime();
        Integer code = null;
        try {
            try (turn) {
                start(changed, turn.core());
                code = reports.poll(shortMillis, TimeUnit.MILLISECONDS);
            }
            if (code == null) {
                releaseCore();
                for (OutputPipe output : outputs) {
                    output.follow();
                }
                code = reports.poll(timeout.toMillis() - shortMillis, TimeUnit.MILLISECONDS);
            }
            if (code == null && tracer != null) {
                // Only a run that outlasts this too would certainly have timed out unwatched.
                code = reports.poll(tracer.delay().toMillis() + shortMillis, TimeUnit.MILLISECONDS);
            }
        } finally {
            if (code == null) {
                runner.accept("end " + pid);
            }
        }
        return Launch.Exit.since(start, code == null ? null : requireAlive(code));
    }

    private void start(boolean changed, int on) throws IOException {
        if (on == Cores.ANY) {
            releaseCore();
        }
        if (on == core) {
            go.write((changed ? "load\n" : "\n").getBytes(UTF_8));
        } else {
            // The runner starts it itself, once the slot has moved.
            core = on;
            runner.accept("hold " + pid + " " + core + " " + number);
        }
    }

    private void releaseCore() {
        if (core != Cores.ANY) {
            runner.accept("release " + pid + " " + Cores.OF_THIS_MACHINE.list() + " " + core);
            core = Cores.ANY;
        }
    }

    /** Returns whether the slot's script has changed. */
    private boolean prepare(Launch launch) throws IOException {
        // Emptying a file and filling it again makes ext4 flush it to disk.
        byte[] stdin = launch.stdin().getBytes(UTF_8);
        input.seek(0);
        input.write(stdin);
        input.setLength(stdin.length);
        var wanted = SlotScript.of(launch);
        if (wanted.equals(script)) {
            return false;
        }
        Files.deleteIfExists(Path.of(prefix + "sh"));
        Files.write(Path.of(prefix + "sh"), wanted.text().getBytes(UTF_8));
        script = wanted;
        return true;
    }
}
