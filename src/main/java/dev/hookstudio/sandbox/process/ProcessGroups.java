package dev.hookstudio.sandbox.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.system.Posix;
import dev.hookstudio.text.Resources;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The handlers of one box that run as processes of this machine. They end with it, and so do their children. */
public final class ProcessGroups implements AutoCloseable {
    private static final String REAPER = Resources.text(ProcessGroups.class, "reaper.sh");

    private final OperatingSystem system;
    private final Set<Process> running = new HashSet<>();
    private @Nullable Process reaper;
    private boolean closed;

    public ProcessGroups(OperatingSystem system) {
        this.system = system;
    }

    /** The program must make itself the leader of a group: see {@link OperatingSystem#detached}. */
    public Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr)
            throws IOException, InterruptedException {
        Process process = start(launch);
        Launch.Exit exit = null;
        try {
            exit = Processes.follow(process, launch, stdout, stderr);
        } finally {
            // As in Claude Code, the children of a handler that has answered go on.
            ended(process, exit == null || exit.code() == null ? "kill" : "ended");
        }
        requireOpen();
        return exit;
    }

    @Override
    public synchronized void close() {
        closed = true;
        running.forEach(Processes::killTree);
        Process last = reaper;
        if (last != null) {
            new PrintStream(last.getOutputStream(), false, UTF_8).close();
            Processes.await(() -> last.waitFor(5, TimeUnit.SECONDS));
        }
    }

    private synchronized Process start(Launch launch) throws IOException, InterruptedException {
        requireOpen();
        if (reaper == null && system instanceof Posix) {
            reaper = new ProcessBuilder(system.detached(List.of("/bin/sh", "-c", REAPER)))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        }
        Process process = Processes.start(launch);
        running.add(process);
        tell("keep", process);
        return process;
    }

    private synchronized void ended(Process process, String verb) {
        running.remove(process);
        tell(verb, process);
    }

    /** A run that close() killed counts as cancelled. */
    private synchronized void requireOpen() throws InterruptedException {
        if (closed) {
            throw new InterruptedException();
        }
    }

    private void tell(String verb, Process leader) {
        if (reaper != null) {
            new PrintStream(reaper.getOutputStream(), true, UTF_8).println(verb + " " + leader.pid());
        }
    }
}
