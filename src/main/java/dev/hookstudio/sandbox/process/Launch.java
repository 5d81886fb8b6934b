package dev.hookstudio.sandbox.process;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One program to start. Its environment is exactly the one given. */
public record Launch(List<String> argv, Path cwd, Map<String, String> environment, String stdin, Duration timeout) {
    /** Names a folder that must exist when the program starts. */
    public static final String PLUGIN_DATA = "CLAUDE_PLUGIN_DATA";

    /**
     * How a run ended.
     *
     * @param code null if it was killed at its timeout
     * @param processorTime how long it had computed when it was killed; zero if it was not
     * @param activity null unless it was traced
     */
    public record Exit(
            @Nullable Integer code,
            long millis,
            Duration processorTime,
            @Nullable ProcessActivity activity) {
        public Exit(@Nullable Integer code, long millis) {
            this(code, millis, Duration.ZERO, null);
        }

        public Exit withProcessorTime(Duration time) {
            return new Exit(code, millis, time, activity);
        }

        public Exit withActivity(ProcessActivity seen) {
            return new Exit(code, millis, processorTime, seen);
        }

        public static Exit since(long startNanos, @Nullable Integer code) {
            return new Exit(code, (System.nanoTime() - startNanos) / 1_000_000);
        }
    }

    public String commandLine() {
        return argv.stream().map(Words::shellQuoted).collect(joining(" "));
    }
}
