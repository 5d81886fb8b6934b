package dev.hookstudio.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.Capture;
import dev.hookstudio.text.Words;
import java.io.FileInputStream;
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
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files and pipes through which one handler at a time runs in a {@link ResidentBox}. */
final class RunnerSlot {
    static final int GONE = -1;

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final String prefix;
    private final IntConsumer kill;
    private final RandomAccessFile go;
    private final RandomAccessFile input;
    private final @Nullable StracePipe tracer;
    private final BlockingQueue<Integer> reports = new LinkedBlockingQueue<>();
    private List<Object> prepared = List.of();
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
        nextReport();
        if (tracer != null) {
            tracer.seal();
        }
    }

    /** Takes what the runner says: that the slot is open, and then each handler's process id and exit code. */
    void report(int number) {
        reports.add(number);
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
        // These two keep the readers from seeing an end before the handler has opened its side.
        try (var out = new RandomAccessFile(prefix + "out", "rw");
                var err = new RandomAccessFile(prefix + "err", "rw")) {
            output = CompletableFuture.allOf(
                    Processes.pump(new FileInputStream(prefix + "out"), stdout),
                    Processes.pump(new FileInputStream(prefix + "err"), stderr));
            exit = await(launch.timeout());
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

    private int nextReport() throws IOException, InterruptedException {
        Integer number = reports.poll(30, TimeUnit.SECONDS);
        if (number == null || number == GONE) {
            throw new IOException("the sandbox has ended");
        }
        return number;
    }

    private Launch.Exit await(Duration timeout) throws IOException, InterruptedException {
        long start = System.nanoTime();
        go.write('\n');
        int pid = nextReport();
        Integer code = null;
        try {
            code = reports.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
            if (code == null && tracer != null) {
                // Only a run that outlasts this too would certainly have timed out unwatched.
                code = reports.poll(tracer.delay().toMillis(), TimeUnit.MILLISECONDS);
            }
        } finally {
            if (code == null) {
                kill.accept(pid);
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
