package dev.hookstudio.sandbox.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.ProcessTree;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.sandbox.watch.StracePipe;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The studio's end of one slot of {@code runner.pl}, which runs one handler at a time.
 *
 * <p>A request is a length and that many bytes. An empty one ends the run. A report is a letter and a number: {@code o}
 * and {@code e} announce that many bytes of output, and {@code n} gives the slot's process id once, and then for each
 * run its exit code and a zero for the end of its output.
 */
final class RunnerSlot {
    private static final int GONE = -1;
    private static final int CHUNK = 64 << 10;
    private static final Duration TIME_TO_OPEN = Duration.ofSeconds(30);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);
    /** The longest that Claude Code listens to the children of a handler that has ended. */
    private static final Duration LINGER = Duration.ofSeconds(10);

    private final ProcessHandle runner;
    private final OutputStream requests;
    private final @Nullable StracePipe tracer;
    private final BlockingQueue<Integer> numbers = new LinkedBlockingQueue<>();
    private volatile OutputStream stdout = OutputStream.nullOutputStream();
    private volatile OutputStream stderr = OutputStream.nullOutputStream();
    private int pid;
    private boolean idle;

    RunnerSlot(ProcessHandle runner, OutputStream requests, InputStream reports, @Nullable StracePipe tracer) {
        this.runner = runner;
        this.requests = requests;
        this.tracer = tracer;
        Processes.inBackground(() -> read(reports)).getNow(null);
    }

    /** Waits until the slot is served, so that a tracer's start is not counted as a handler's time. */
    void awaitReady() throws IOException, InterruptedException {
        Integer reported = next(TIME_TO_OPEN);
        if (reported == null) {
            throw ended();
        }
        pid = reported;
        if (tracer != null) {
            tracer.seal();
        }
    }

    /** Whether its last run has been reported to the end, so that it can take another. */
    boolean isIdle() {
        return idle;
    }

    Launch.Exit run(Launch launch, CapturedOutput out, CapturedOutput err) throws IOException, InterruptedException {
        idle = false;
        stdout = out;
        stderr = err;
        if (tracer != null) {
            tracer.begin(launch.cwd());
        }
        long start = System.nanoTime();
        send(request(launch));
        Integer code;
        try {
            code = awaitExit(launch.timeout());
        } catch (InterruptedException cancelled) {
            stop(processes());
            throw cancelled;
        }
        Launch.Exit exit = Launch.Exit.since(start, code);
        if (code == null) {
            ProcessTree tree = processes();
            exit = exit.withProcessorTime(tree.processorTime());
            idle = stop(tree) && next(TIME_TO_STOP) != null;
        } else {
            idle = next(LINGER) != null || (interrupt() && next(TIME_TO_STOP) != null);
        }
        return tracer == null ? exit : exit.withActivity(tracer.finish());
    }

    /** The slot then kills what its handlers have left, and ends. */
    void close() {
        try (requests) {
            if (tracer != null) {
                tracer.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Integer awaitExit(Duration timeout) throws IOException, InterruptedException {
        Integer code = next(timeout);
        // Tracing slows a handler, so it has certainly timed out only once it has used up that delay too.
        return code == null && tracer != null ? next(tracer.delay()) : code;
    }

    private ProcessTree processes() {
        return ProcessTree.below(runner, pid);
    }

    /** The slot ends the handler's group. The tree also has the children that left it, as under {@code timeout}. */
    private boolean stop(ProcessTree tree) {
        try {
            return interrupt()
                    && Processes.await(
                            () -> requireNonNullElse(numbers.poll(TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS), GONE)
                                    != GONE);
        } finally {
            tree.kill();
        }
    }

    private boolean interrupt() {
        try {
            send(new byte[0]);
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    private @Nullable Integer next(Duration wait) throws IOException, InterruptedException {
        Integer number = numbers.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
        if (number != null && number == GONE) {
            throw ended();
        }
        return number;
    }

    private void send(byte[] request) throws IOException {
        requests.write(ByteBuffer.allocate(Integer.BYTES + request.length)
                .putInt(request.length)
                .put(request)
                .array());
    }

    private void read(InputStream pipe) throws IOException {
        try (var reports = new DataInputStream(new BufferedInputStream(pipe))) {
            byte[] chunk = new byte[CHUNK];
            for (int kind = reports.read(); kind >= 0; kind = reports.read()) {
                int number = reports.readInt();
                if (kind == 'n') {
                    numbers.add(number);
                } else {
                    reports.readFully(chunk, 0, number);
                    (kind == 'o' ? stdout : stderr).write(chunk, 0, number);
                }
            }
        } finally {
            numbers.add(GONE);
        }
    }

    private static byte[] request(Launch launch) throws IOException {
        List<String> fields = new ArrayList<>(List.of(
                launch.stdin(),
                launch.cwd().normalize().toString(),
                String.valueOf(launch.argv().size())));
        fields.addAll(launch.argv());
        launch.environment().forEach((name, value) -> fields.addAll(List.of(name, value)));
        var bytes = new ByteArrayOutputStream();
        var data = new DataOutputStream(bytes);
        for (String field : fields) {
            byte[] text = field.getBytes(UTF_8);
            data.writeInt(text.length);
            data.write(text);
        }
        return bytes.toByteArray();
    }

    static IOException ended() {
        return new IOException("the sandbox has ended");
    }
}
