package dev.hookstudio.sandbox.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.system.OperatingSystem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Starts programs outside any sandbox, and moves their output. */
public final class Processes {
    /** How long to wait for output from children that outlive their handler. */
    private static final Duration LINGER = Duration.ofMillis(500);

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(daemons("pipe"));

    /** A wait that an interrupt can end. */
    public interface Wait {
        boolean run() throws InterruptedException;
    }

    /** Work on a pipe. */
    public interface Transfer {
        void run() throws IOException;
    }

    private Processes() {}

    public static ThreadFactory daemons(String name) {
        return task -> {
            var thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException {
        return follow(start(launch), launch, stdout, stderr);
    }

    public static Process start(Launch launch) throws IOException {
        var builder = new ProcessBuilder(OperatingSystem.current().escaped(launch.argv()))
                .directory(launch.cwd().toFile());
        builder.environment().clear();
        builder.environment().putAll(launch.environment());
        return builder.start();
    }

    /** Feeds a process, and waits for its end or its timeout. */
    public static Launch.Exit follow(Process process, Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws InterruptedException {
        long start = System.nanoTime();
        try {
            CompletableFuture<Void> output = CompletableFuture.allOf(
                    pump(process.getInputStream(), stdout), pump(process.getErrorStream(), stderr), inBackground(() -> {
                        try (OutputStream in = process.getOutputStream()) {
                            in.write(launch.stdin().getBytes(UTF_8));
                        }
                    }));
            if (!process.waitFor(launch.timeout().toMillis(), TimeUnit.MILLISECONDS)) {
                var tree = new ProcessTree(Stream.concat(Stream.of(process.toHandle()), process.descendants())
                        .toList());
                return Launch.Exit.since(start, null).withProcessorTime(tree.processorTime());
            }
            Launch.Exit exit = Launch.Exit.since(start, process.exitValue());
            drained(output);
            return exit;
        } finally {
            killTree(process);
        }
    }

    public static void killTree(Process process) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
    }

    public static CompletableFuture<Void> pump(InputStream from, CapturedOutput to) {
        return inBackground(() -> {
            try (from) {
                from.transferTo(to);
            }
        });
    }

    public static CompletableFuture<Void> inBackground(Transfer transfer) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        transfer.run();
                    } catch (IOException closed) {
                        // The other end is gone, as when a handler ignores its input. That is no error.
                    }
                },
                THREADS);
    }

    /** Waits a moment for the streams to end. */
    public static void drained(Future<?> output) throws InterruptedException {
        try {
            output.get(LINGER.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            // A child keeps a stream open, which does not hold up the answer.
        }
    }

    /** Cleaning up has to finish even on a thread that has been cancelled. */
    public static boolean await(Wait wait) {
        try {
            return wait.run();
        } catch (InterruptedException e) {
            boolean result = await(wait);
            Thread.currentThread().interrupt();
            return result;
        }
    }
}
