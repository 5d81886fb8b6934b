package dev.hookstudio.sandbox.sealed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.system.Posix;
import dev.hookstudio.system.ScratchFolder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * A program that talks in lines, in a bubblewrap sandbox with a loopback of its own and no other network. It sees a
 * {@link SealedView}, and can write only to {@link #TEMP}, which is in memory.
 */
public final class SealedProcess implements AutoCloseable {
    public static final Path TEMP = Path.of("/run/hook-studio/tmp");

    /** Never root, whom Claude Code refuses some modes. */
    private static final String USER = "1000";

    private final ScratchFolder scratch;
    private final Process process;
    private final Writer input;
    private final CapturedOutput errors = new CapturedOutput();
    private final CompletableFuture<Void> errorsRead;
    /** Ends with an empty value. */
    private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();

    private SealedProcess(ScratchFolder scratch, Process process) {
        this.scratch = scratch;
        this.process = process;
        this.input = process.outputWriter(UTF_8);
        this.errorsRead = Processes.pump(process.getErrorStream(), errors);
        Processes.inBackground(this::readLines).getNow(null);
    }

    /** Why no program can be sealed on this machine; empty if one can. */
    public static Optional<String> whyUnavailable(Sandbox sandbox) throws InterruptedException {
        if (OperatingSystem.current() != Posix.LINUX) {
            return Optional.of("There is no sandbox with a network of its own on this system. Use Linux or WSL 2.");
        }
        Sandbox.Readiness status = sandbox.status();
        return status.backend().isPresent() ? Optional.empty() : Optional.of(status.whyNot());
    }

    /** The program gets exactly these variables. It is killed if the thread that started it ends. */
    public static SealedProcess start(SealedView view, Path cwd, Map<String, String> variables, List<String> argv)
            throws IOException {
        List.of(TEMP, Path.of("/proc"), Path.of("/dev")).forEach(view::addFolder);
        var scratch = new ScratchFolder();
        try {
            Path root = scratch.newFolder("view");
            view.writeTo(root);
            List<String> words = new ArrayList<>(List.of("bwrap", "--unshare-all", "--unshare-user"));
            words.addAll(List.of("--uid", USER, "--gid", USER, "--cap-drop", "ALL"));
            words.addAll(List.of("--new-session", "--die-with-parent"));
            view.mounts(root)
                    .forEach((at, source) -> words.addAll(List.of("--ro-bind", source.toString(), at.toString())));
            words.addAll(List.of("--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"));
            words.addAll(List.of("--tmpfs", TEMP.toString()));
            variables.forEach((name, value) -> words.addAll(List.of("--setenv", name, value)));
            words.addAll(List.of("--chdir", cwd.toString(), "--"));
            words.addAll(argv);
            var builder = new ProcessBuilder(words);
            builder.environment().keySet().retainAll(Set.of("PATH"));
            return new SealedProcess(scratch, builder.start());
        } catch (IOException | RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /** A program that has ended takes no input, which is no error here: {@link #nextLine} tells of its end. */
    public void send(String line) {
        try {
            input.write(line + "\n");
            input.flush();
        } catch (IOException ended) {
            // Its last lines are still to be read.
        }
    }

    /** Throws if the program ends, or says nothing for this long. The message has what it wrote to stderr. */
    public String nextLine(Duration patience) throws IOException, InterruptedException {
        Optional<String> line = lines.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
        if (line != null && line.isPresent()) {
            return line.get();
        }
        Processes.drained(errorsRead);
        String what = line == null ? "it said nothing for " + patience.toSeconds() + " s" : "it ended early";
        throw new IOException(
                errors.text().isBlank() ? what : what + ": " + errors.text().strip());
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
        scratch.close();
    }

    private void readLines() throws IOException {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                lines.add(Optional.of(line));
            }
        } finally {
            lines.add(Optional.empty());
        }
    }
}
