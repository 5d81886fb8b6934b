package dev.hookstudio.sandbox.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.Processes;
import dev.hookstudio.system.OperatingSystem;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts handlers where {@code runner.pl} cannot run, as on Windows. They get pipes in the place of sockets. */
final class PipeLauncher implements Launcher {
    private static final String PIPES =
            "The studio has no Perl to use here, so it gave the handler pipes where Claude Code gives sockets";
    private static final Pattern STREAM_BY_NAME =
            Pattern.compile("/dev/std(?:in|out|err)\\b|/(?:dev|proc/[^/\\s]+)/fd/[012]\\b");

    private final OperatingSystem system;
    private final Set<Process> running = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    PipeLauncher(OperatingSystem system) {
        this.system = system;
    }

    /** Says that the streams were pipes, and gives no verdict if the handler's code could tell. */
    static Execution reviewed(Execution execution, String code) {
        Matcher stream = STREAM_BY_NAME.matcher(code);
        return stream.find()
                ? execution.unanswered(PIPES + ". It names " + stream.group() + ", which may not open there")
                : execution.noted(PIPES + ".");
    }

    @Override
    public Launch.Exit run(Launch launch, CapturedOutput stdout, CapturedOutput stderr) throws InterruptedException {
        Process process;
        try {
            process = Processes.start(new Launch(
                    system.detached(launch.argv()),
                    launch.cwd(),
                    launch.environment(),
                    launch.stdin(),
                    launch.timeout()));
        } catch (IOException cannotStart) {
            byte[] message = String.valueOf(cannotStart.getMessage()).getBytes(UTF_8);
            stderr.write(message, 0, message.length);
            return new Launch.Exit(127, 0);
        }
        running.add(process);
        try {
            Launch.Exit exit = Processes.follow(process, launch, stdout, stderr);
            if (closed) {
                throw new InterruptedException();
            }
            return exit;
        } finally {
            running.remove(process);
        }
    }

    @Override
    public void close() {
        closed = true;
        running.forEach(Processes::killTree);
    }
}
