package dev.hookstudio.sandbox.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.sandbox.watch.StracePipe;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Words;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts handlers through {@code runner.pl}, which gives them sockets as their streams, as Claude Code does. */
final class SocketLauncher implements Launcher {
    private static final String SCRIPT = "runner.pl";
    private static final int SECONDS_TO_END = 30;

    private final List<RunnerSlot> slots = new ArrayList<>();
    private final Deque<RunnerSlot> idle = new ConcurrentLinkedDeque<>();
    private final Deque<RunnerSlot> idleTraced = new ConcurrentLinkedDeque<>();
    private @Nullable Path exchange;
    private @Nullable Process runner;
    private volatile boolean closed;

    /**
     * @param perl the command that ends in Perl, inside whatever isolates it
     * @param folder for the script and the pipes
     * @param seenAs that folder's path for the runner
     */
    void start(List<String> perl, Path folder, Path seenAs) throws IOException, InterruptedException {
        Files.writeString(folder.resolve(SCRIPT), Resources.text(SocketLauncher.class, SCRIPT));
        var builder = new ProcessBuilder(new ArrayList<>(perl))
                .directory(requireNonNull(folder.getParent()).toFile());
        builder.command().addAll(List.of(seenAs.resolve(SCRIPT).toString(), seenAs.toString()));
        // Handlers inherit the runner's environment, so it must hold no secret.
        builder.environment().keySet().retainAll(Set.of("PATH"));
        Process process;
        synchronized (this) {
            requireOpen();
            process = builder.start();
            runner = process;
            exchange = folder;
        }
        if (!"ready".equals(process.inputReader(UTF_8).readLine())) {
            String complaint = new String(process.getErrorStream().readAllBytes(), UTF_8);
            // The self-test takes an empty problem for a pass.
            throw new IOException(complaint.isBlank() ? "it ended without a word" : Words.brief(complaint, 300));
        }
    }

    @Override
    public Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException {
        return run(launch, stdout, stderr, false);
    }

    Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr, boolean traced)
            throws IOException, InterruptedException {
        try {
            Deque<RunnerSlot> free = traced ? idleTraced : idle;
            RunnerSlot slot = free.pollFirst();
            if (slot == null) {
                slot = newSlot(traced);
                slot.awaitReady();
            }
            Launch.Exit exit = slot.run(launch, stdout, stderr);
            requireOpen();
            if (slot.isIdle()) {
                free.addFirst(slot);
            }
            return exit;
        } catch (IOException e) {
            requireOpen();
            throw e;
        }
    }

    /** Killing bubblewrap itself can leave the sandbox alive, so the runner is asked to end. */
    @Override
    public synchronized void close() {
        closed = true;
        Process process = runner;
        if (process == null) {
            return;
        }
        // A running handler's children may have left its group.
        List<ProcessHandle> running = slots.size() > idle.size() + idleTraced.size()
                ? process.descendants().toList()
                : List.of();
        slots.forEach(RunnerSlot::close);
        Processes.inBackground(() -> process.getOutputStream().close()).join();
        if (!Processes.await(() -> process.waitFor(SECONDS_TO_END, TimeUnit.SECONDS))) {
            Processes.killTree(process);
        }
        running.forEach(ProcessHandle::destroyForcibly);
    }

    private synchronized RunnerSlot newSlot(boolean traced) throws IOException, InterruptedException {
        requireOpen();
        Process process = requireNonNull(runner);
        Path prefix = requireNonNull(exchange).resolve(String.valueOf(slots.size()));
        String requests = prefix + ".requests";
        String reports = prefix + ".reports";
        Process mkfifo = new ProcessBuilder("mkfifo", requests, reports, prefix + ".trace").start();
        if (!Processes.await(() -> mkfifo.waitFor() == 0)) {
            throw new IOException("mkfifo failed in " + exchange);
        }
        // A pipe that is open for both reading and writing lets its two ends be opened without waiting for each other.
        var heldRequests = new RandomAccessFile(requests, "rw");
        var heldReports = new RandomAccessFile(reports, "rw");
        RunnerSlot slot;
        try (heldRequests;
                heldReports) {
            slot = new RunnerSlot(
                    process.toHandle(),
                    new FileOutputStream(requests),
                    new FileInputStream(reports),
                    traced ? new StracePipe(Path.of(prefix + ".trace")) : null);
            slots.add(slot);
            process.getOutputStream()
                    .write(((traced ? "watch " : "open ") + prefix.getFileName() + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
            if (process.inputReader(UTF_8).readLine() == null) {
                throw RunnerSlot.ended();
            }
        }
        // Without their names, no handler can open them.
        Files.delete(Path.of(requests));
        Files.delete(Path.of(reports));
        return slot;
    }

    /** A run that close() killed counts as cancelled. */
    private void requireOpen() throws InterruptedException {
        if (closed) {
            throw new InterruptedException();
        }
    }
}
