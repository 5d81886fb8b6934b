package dev.hookstudio.sandbox.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The processes of one running handler, as the host sees them at one moment. */
public record ProcessTree(List<ProcessHandle> members) {
    private static final Duration CLOCK_TICK = Duration.ofMillis(10);
    /** In {@code /proc/PID/stat}, so many fields lie between the program's name and its four times. */
    private static final int FIELDS_BEFORE_TIMES = 11;

    /** All below one descendant of the runner, named by the id that it has inside its sandbox. */
    public static ProcessTree below(ProcessHandle runner, long pid) {
        return new ProcessTree(runner.descendants()
                .filter(process -> ownId(process) == pid)
                .flatMap(ProcessHandle::descendants)
                .toList());
    }

    /** How long they have computed. On Linux that includes their children that have ended. */
    public Duration processorTime() {
        return members.stream().map(ProcessTree::processorTime).reduce(Duration.ZERO, Duration::plus);
    }

    public void kill() {
        members.forEach(ProcessHandle::destroyForcibly);
    }

    private static long ownId(ProcessHandle process) {
        return procFile(process, "status").stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith("NSpid:"))
                .map(line -> Long.parseLong(line.substring(line.lastIndexOf('\t') + 1)))
                .findFirst()
                .orElse(process.pid());
    }

    private static Duration processorTime(ProcessHandle process) {
        return procFile(process, "stat")
                .map(stat -> Stream.of(stat.substring(stat.lastIndexOf(')') + 2).split(" "))
                        .skip(FIELDS_BEFORE_TIMES)
                        .limit(4)
                        .mapToLong(Long::parseLong)
                        .sum())
                .map(CLOCK_TICK::multipliedBy)
                .or(() -> process.info().totalCpuDuration())
                .orElse(Duration.ZERO);
    }

    private static Optional<String> procFile(ProcessHandle process, String name) {
        try {
            return Optional.of(Files.readString(Path.of("/proc", String.valueOf(process.pid()), name), ISO_8859_1));
        } catch (IOException endedOrNotLinux) {
            return Optional.empty();
        }
    }
}
