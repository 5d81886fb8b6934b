package dev.hookstudio.sandbox.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.sandbox.watch.ChangeWatcher;
import dev.hookstudio.system.ScratchFolder;
import dev.hookstudio.text.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A sandbox that stays up, with {@code runner.sh} inside it starting each handler. */
final class ResidentBox implements Box {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final ScratchFolder scratch;

    private final Map<Integer, RunnerSlot> slots = new ConcurrentHashMap<>();
    private final Deque<RunnerSlot> idle = new ConcurrentLinkedDeque<>();
    private final Deque<RunnerSlot> idleTraced = new ConcurrentLinkedDeque<>();
    private final AtomicInteger numbers = new AtomicInteger();
    private volatile @Nullable Process runner;
    private @Nullable Layout layout;
    private @Nullable ChangeWatcher watcher;
    private volatile boolean touched;

    ResidentBox() throws IOException {
        this.scratch = new ScratchFolder(this::stop);
    }

    ScratchFolder scratch() {
        return scratch;
    }

    /** Handlers see this folder read-only, so they cannot swap its pipes for links. */
    Path exchange() throws IOException {
        return scratch.newFolder("exchange");
    }

    void start(List<String> command, Layout files, boolean deleteInside) throws IOException, InterruptedException {
        layout = files;
        var builder = new ProcessBuilder(command).directory(scratch.folder().toFile());
        // Handlers can read process 1's environment, so it must hold no secret.
        builder.environment().keySet().retainAll(Set.of("PATH", "LANG", "LC_ALL", "LC_CTYPE"));
        Process process = builder.start();
        runner = process;
        BufferedReader reports = process.inputReader(UTF_8);
        if (!"ready".equals(reports.readLine())) {
            String complaint = new String(process.getErrorStream().readAllBytes(), UTF_8);
            // The self-test takes an empty problem for a pass.
            throw new IOException(complaint.isBlank() ? "it ended without a word" : Words.brief(complaint, 300));
        }
        Processes.inBackground(() -> {
                    for (String line = reports.readLine(); line != null; line = reports.readLine()) {
                        int space = line.indexOf(' ');
                        requireNonNull(slots.get(Integer.parseInt(line, 0, space, 10)))
                                .report(Integer.parseInt(line, space + 1, line.length(), 10));
                    }
                })
                .whenComplete((done, failure) -> slots.values().forEach(slot -> slot.report(RunnerSlot.GONE)))
                .getNow(null);
        List<Path> deleted = deleteInside ? files.startingFiles().toDelete() : List.of();
        if (!deleted.isEmpty()) {
            String names = deleted.stream().map(Path::toString).collect(joining("\0"));
            run(
                    new Launch(List.of("xargs", "-0", "rm", "-rf", "--"), Path.of("/"), Map.of(), names, TIMEOUT),
                    new CapturedOutput(),
                    new CapturedOutput());
        }
    }

    void watch(boolean changes, boolean diffs) {
        watcher = changes ? new ChangeWatcher(layout(), diffs) : null;
    }

    @Override
    public Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException {
        return run(launch, stdout, stderr, false);
    }

    @Override
    public Launch.Exit trace(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException {
        return run(launch, stdout, stderr, true);
    }

    private Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr, boolean traced)
            throws IOException, InterruptedException {
        Deque<RunnerSlot> free = traced ? idleTraced : idle;
        RunnerSlot slot = free.pollFirst();
        if (slot == null) {
            int number = numbers.incrementAndGet();
            slot = new RunnerSlot(exchange(), number, traced, this::tell);
            slots.put(number, slot);
            slot.open();
        }
        boolean untouched = !touched;
        touched = true;
        Launch.Exit exit = slot.run(launch, stdout, stderr);
        if (slot.isClean()) {
            free.addFirst(slot);
            touched = !untouched || exit.activity() == null || exit.activity().mayHaveLeftSomething();
        }
        return exit;
    }

    @Override
    public boolean isUnused() {
        return !touched;
    }

    @Override
    public Layout layout() {
        return requireNonNull(layout);
    }

    @Override
    public Optional<List<Execution.FileChange>> changes() {
        Optional<List<Execution.FileChange>> changes =
                Optional.ofNullable(watcher).map(ChangeWatcher::changes);
        // A change can get past the tracer, as through io_uring.
        if (!changes.equals(Optional.of(List.of()))) {
            touched = true;
        }
        return changes;
    }

    @Override
    public void close() {
        scratch.close();
    }

    private synchronized void tell(String command) {
        try {
            OutputStream commands = requireNonNull(runner).getOutputStream();
            commands.write((command + "\n").getBytes(UTF_8));
            commands.flush();
        } catch (IOException ended) {
            slots.values().forEach(slot -> slot.report(RunnerSlot.GONE));
        }
    }

    /** Killing bubblewrap itself can leave the sandbox alive, so the runner is asked to end. */
    private void stop() {
        Process process = runner;
        if (process != null) {
            Processes.inBackground(() -> process.getOutputStream().close()).join();
            if (!Processes.await(() -> process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS))) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
        slots.values().forEach(RunnerSlot::close);
    }
}
