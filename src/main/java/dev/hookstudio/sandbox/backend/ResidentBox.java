package dev.hookstudio.sandbox.backend;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.sandbox.mounts.Layout;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.watch.ChangeWatcher;
import dev.hookstudio.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A sandbox that stays up, with {@code runner.pl} inside it starting each handler. */
final class ResidentBox implements Box {
    /** Where the runner finds its script and its pipes. Handlers see it read-only. */
    static final Path EXCHANGE = Path.of("/run/hook-studio");

    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final SocketLauncher launcher = new SocketLauncher();
    private final ScratchFolder scratch;
    private @Nullable Layout layout;
    private @Nullable ChangeWatcher watcher;
    private volatile boolean touched;

    ResidentBox() throws IOException {
        this.scratch = new ScratchFolder(launcher::close);
    }

    ScratchFolder scratch() {
        return scratch;
    }

    Path exchange() throws IOException {
        return scratch.newFolder("exchange");
    }

    void start(List<String> command, Layout files, boolean deleteInside) throws IOException, InterruptedException {
        layout = files;
        launcher.start(command, exchange(), EXCHANGE);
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
        boolean untouched = !touched;
        touched = true;
        Launch.Exit exit = launcher.run(launch, stdout, stderr, traced);
        touched = !untouched
                || exit.code() == null
                || exit.activity() == null
                || exit.activity().mayHaveLeftSomething();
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
    public Optional<List<Execution.FileChange>> changes(Predicate<Path> wanted) {
        Optional<List<Execution.FileChange>> changes =
                Optional.ofNullable(watcher).map(files -> files.changes(wanted));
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
}
