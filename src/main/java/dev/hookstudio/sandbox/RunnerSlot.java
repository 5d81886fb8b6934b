package dev.hookstudio.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.Capture;
import dev.hookstudio.text.Words;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files and pipes through which one handler at a time runs in a {@link ResidentBox}. */
final class RunnerSlot {
    static final int GONE = -1;

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");
    /** A watched run's output waits in its pipes for so long. Most end sooner, and then no thread has to be woken for it. */
    private static final long UNREAD_MILLIS = 100;

    private final String prefix;
    private final IntConsumer kill;
    private final RandomAccessFile go;
    private final RandomAccessFile input;
    private final @Nullable StracePipe tracer;
    private final BlockingQueue<Integer> reports = new LinkedBlockingQueue<>();
    private List<Object> prepared = List.of();
    /** Takes the word that the slot is open, and then each run's process id, which is worth no wake-up. */
    private volatile CompletableFuture<Integer> starting = new CompletableFuture<>();

    private boolean clean;

    RunnerSlot(Path exchange, int number, boolean traced, IntConsumer kill) throws IOException, InterruptedException {
        this.prefix = exchange.resolve(number + ".").toString();
        this.kill = kill;
        Process mkfifo =
                new ProcessBuilder("mkfifo", prefix + "go", prefix + "out", prefix + "err", prefix + "trace").start();
        if (!Processes.await(() -> mkfifo.waitFor() == 0)) {
            throw new IOException("mkfifo failed in " + exchange);
        }
        // A pipe that is opened for both reading and writing never waits for its other end.
        this.go = new RandomAccessFile(prefix + "go", "rw");
        this.input = new RandomAccessFile(prefix + "in", "rw");
        this.tracer = traced ? new StracePipe(Path.of(prefix + "trace")) : null;
    }

    /** Waits until the runner serves this slot, so that a tracer's start is not counted as a handler's time. */
    void awaitOpening() throws IOException, InterruptedException {
        requireAnswer(starting);
        if (tracer != null) {
            tracer.seal();
        }
    }

    /** Takes what the runner says: that the slot is open, and then each handler's process id and exit code. */
    void report(int number) {
        if (number == GONE) {
            starting.cancel(false);
        }
        if (!starting.complete(number)) {
            reports.add(number);
        }
    }

    /** False once something that a handler left behind may still write to the pipes. */
    boolean isClean() {
        return clean;
    }

    Launch.Exit run(Launch launch, Capture stdout, Capture stderr) throws IOException, InterruptedException {
        clean = false;
        prepare(launch);
        if (tracer != null) {
            tracer.begin(launch.cwd());
        }
        CompletableFuture<Void> output;
        Launch.Exit exit;
        try (var out = new OutputPipe(prefix + "out", stdout);
                var err = new OutputPipe(prefix + "err", stderr)) {
            exit = await(launch.timeout(), List.of(out, err));
            boolean over = exit.code() != null && tracer != null && tracer.sawAllEnd();
            output = CompletableFuture.allOf(out.rest(over), err.rest(over));
        }
        clean = exit.code() != null && Processes.drained(output);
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

    private static void requireAnswer(Future<Integer> report) throws IOException, InterruptedException {
        try {
            report.get(30, TimeUnit.SECONDS);
        } catch (CancellationException | ExecutionException | TimeoutException e) {
            throw new IOException("the sandbox has ended", e);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private Launch.Exit await(Duration timeout, List<OutputPipe> outputs) throws IOException, InterruptedException {
        var process = new CompletableFuture<Integer>();
        starting = process;
        long start = System.nanoTime();
        go.write('\n');
        Integer code = null;
        try {
            long unread = tracer == null ? 0 : Math.min(UNREAD_MILLIS, timeout.toMillis() / 10);
            code = reports.poll(unread, TimeUnit.MILLISECONDS);
            if (code == null) {
                for (OutputPipe output : outputs) {
                    output.follow();
                }
                requireAnswer(process);
                code = reports.poll(timeout.toMillis() - unread, TimeUnit.MILLISECONDS);
            }
            if (code == null && tracer != null) {
                // Only a run that outlasts this too would certainly have timed out unwatched.
                code = reports.poll(tracer.delay().toMillis(), TimeUnit.MILLISECONDS);
            }
        } finally {
            if (code == null) {
                process.thenAccept(kill::accept);
            }
        }
        if (code != null && code == GONE) {
            throw new IOException("the sandbox has ended");
        }
        return Launch.Exit.since(start, code);
    }

    private void prepare(Launch launch) throws IOException {
        // Emptying a file and filling it again makes ext4 flush it to disk.
        byte[] stdin = launch.stdin().getBytes(UTF_8);
        input.seek(0);
        input.write(stdin);
        input.setLength(stdin.length);
        List<Object> wanted = List.of(launch.argv(), launch.cwd(), launch.environment());
        if (!wanted.equals(prepared)) {
            // A plain cd would look at each folder on the way, and stop for the tracer at each.
            String enter = "{ cd -P %1$s || { mkdir -p %1$s && cd -P %1$s; }; } 2>&- && PWD=%1$s\nunset OLDPWD\n"
                    .formatted(Words.shellQuoted(launch.cwd().normalize().toString()));
            String exports = launch.environment().entrySet().stream()
                    .filter(variable -> NAME.matcher(variable.getKey()).matches())
                    .map(variable ->
                            "export " + variable.getKey() + "=" + Words.shellQuoted(variable.getValue()) + "\n")
                    .collect(joining());
            String data = launch.environment().containsKey(Launch.PLUGIN_DATA)
                    ? "[ -d \"$CLAUDE_PLUGIN_DATA\" ] || mkdir -p \"$CLAUDE_PLUGIN_DATA\" 2>/dev/null\n"
                    : "";
            String mark = tracer == null ? "" : "[ -e " + ActivityReader.START_MARK + " ]\n";
            Files.deleteIfExists(Path.of(prefix + "sh"));
            Files.write(
                    Path.of(prefix + "sh"),
                    (enter + exports + data + mark + "exec -- " + launch.commandLine() + "\n").getBytes(UTF_8));
            prepared = wanted;
        }
    }
}
