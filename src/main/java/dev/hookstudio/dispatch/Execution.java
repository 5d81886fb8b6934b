package dev.hookstudio.dispatch;

import dev.hookstudio.model.Withheld;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The raw result of running a handler. A model's verdict or a server's answer is in stdout.
 *
 * @param note what the streams do not say: why it failed or went unanswered, or that output was cut
 */
public record Execution(
        Ending ending,
        @Nullable Integer exitCode,
        String stdout,
        String stderr,
        long millis,
        String note,
        Evidence evidence) {
    /** How a run ended. A failed one has no reply; an unanswered one needs what the studio was not given. */
    public enum Ending {
        ANSWERED,
        TIMED_OUT,
        FAILED,
        UNANSWERED
    }

    /**
     * What was seen around a run.
     *
     * @param request the shell command, HTTP request, tool input or prompt, with everything filled in
     * @param watched whether {@code changes} is known to be complete
     * @param footprint null unless the handler's system calls were followed
     */
    public record Evidence(
            String request,
            Map<String, String> environment,
            List<FileChange> changes,
            boolean watched,
            String envFile,
            @Nullable Footprint footprint,
            List<Withheld> missed) {
        public static Evidence of(String request) {
            return new Evidence(request, Map.of(), List.of(), true, "", null, List.of());
        }
    }

    /** A file that was {@code created}, {@code changed} or {@code deleted}. */
    public record FileChange(String path, String kind, String diff) {}

    public static Execution without(Ending ending, String note, String request) {
        return of(ending, "", 0, note, request);
    }

    /** The result of a handler that is not a process, and so has no exit code or stderr. */
    public static Execution of(Ending ending, String answer, long millis, String note, String request) {
        return new Execution(ending, null, answer, "", millis, note, Evidence.of(request));
    }

    /** The same run, whose result the studio cannot tell. */
    public Execution unanswered(String why) {
        return new Execution(Ending.UNANSWERED, exitCode, stdout, stderr, millis, why, evidence);
    }

    public Execution withStreams(UnaryOperator<String> change) {
        return new Execution(ending, exitCode, change.apply(stdout), change.apply(stderr), millis, note, evidence);
    }

    public Execution noted(String more) {
        return new Execution(ending, exitCode, stdout, stderr, millis, (note + " " + more).strip(), evidence);
    }
}
