package dev.hookstudio.lint.checks;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.dispatch.Crashes;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.dispatch.Stdout;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.text.Secrets;
import dev.hookstudio.text.Words;
import java.util.Optional;
import java.util.regex.Pattern;

/** One run of one handler, as the checks see it. */
public record FinishedRun(
        HandlerRun handlerRun, Trace trace, EventSpec spec, Reply reply, Execution execution, OutputFault outputFault) {
    private static final Pattern REPLY =
            Pattern.compile("\\{\\s*+\"(?:hookSpecificOutput|decision|continue|systemMessage|reason)\"\\s*+:");
    private static final Pattern SECOND_OBJECT = Pattern.compile("}\\s*+\\{");
    /** How much of a stream is searched, so that huge output stays cheap. */
    private static final int SEARCHED_CHARS = 1 << 16;

    /** Why a reply does not count. A run has at most one of these. */
    public enum OutputFault {
        NONE,
        INVALID,
        SEVERAL_OBJECTS,
        TEXT_AROUND_JSON,
        JSON_ON_STDERR
    }

    public static FinishedRun of(HandlerRun run, Trace trace) {
        Reply reply = requireNonNull(run.reply());
        Execution execution = requireNonNull(run.execution());
        return new FinishedRun(
                run, trace, Catalogue.get(trace.event().name()), reply, execution, faultIn(reply, execution));
    }

    public Optional<String> ifOutput(OutputFault fault, String message) {
        return outputFault == fault ? Optional.of(message) : Optional.empty();
    }

    /** Whether it blocked. False if its output has a fault, which is then the only thing reported. */
    public boolean blockedCleanly() {
        return outputFault == OutputFault.NONE && reply.decision() == Decision.BLOCK;
    }

    /** Whether exit 2 came from an interpreter that could not find or parse the script. */
    public boolean interpreterFailed() {
        return Crashes.interpreterFailed(handlerRun);
    }

    /** The last line of stderr in brackets, with secrets masked; empty if there is none. */
    public String lastError() {
        String text = (execution.stderr().isBlank() ? execution.note() : execution.stderr()).strip();
        return text.isEmpty()
                ? ""
                : " (" + Secrets.mask(Words.brief(text.substring(text.lastIndexOf('\n') + 1), 160)) + ")";
    }

    private static OutputFault faultIn(Reply reply, Execution execution) {
        Stdout stdout = reply.stdout();
        if (stdout.shape() == Stdout.Shape.FAILED) {
            return stdout.json().isMissingNode() && finds(SECOND_OBJECT, stdout.text())
                    ? OutputFault.SEVERAL_OBJECTS
                    : OutputFault.INVALID;
        }
        if (stdout.shape() == Stdout.Shape.PLAIN && finds(REPLY, stdout.text())) {
            return OutputFault.TEXT_AROUND_JSON;
        }
        return stdout.shape() != Stdout.Shape.VALID
                        && reply.result() != Reply.Result.BLOCKING
                        && finds(REPLY, execution.stderr())
                ? OutputFault.JSON_ON_STDERR
                : OutputFault.NONE;
    }

    private static boolean finds(Pattern pattern, String text) {
        return pattern.matcher(text)
                .region(0, Math.min(text.length(), SEARCHED_CHARS))
                .find();
    }
}
