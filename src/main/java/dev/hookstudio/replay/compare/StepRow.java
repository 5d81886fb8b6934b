package dev.hookstudio.replay.compare;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.text.Words;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a step that tables and filters need. It is small enough to keep a million in memory.
 *
 * @param was the older result; null if nothing was compared
 * @param layers the layers of the handlers that were chosen
 * @param exits their exit codes
 * @param reached the handlers that get the event, in either version
 * @param time when it happened; null if the recording does not say
 * @param cause who denied, asked or failed, such as "denied by guard.sh"; empty if nobody did
 */
public record StepRow(
        int number,
        String session,
        int turn,
        String prompt,
        String event,
        String tool,
        String agent,
        String subject,
        @Nullable TraceDigest was,
        TraceDigest now,
        Change change,
        boolean prevented,
        boolean error,
        int handlers,
        long millis,
        List<Layer> layers,
        List<Integer> exits,
        List<Handler> reached,
        @Nullable Instant time,
        String cause) {
    /** How much of a command, path or prompt is kept, and so searched. */
    static final int SUBJECT_CHARS = 1000;

    public static StepRow of(ReplayStep step) {
        return of(step, step.reached());
    }

    public static StepRow of(ReplayStep step, List<Handler> reached) {
        HookEvent event = step.event();
        List<HandlerRun> chosen = step.trace().chosen();
        String agent = event.agentType().isEmpty() && event.input().has("agent_id") ? "subagent" : event.agentType();
        return new StepRow(
                step.number(),
                step.entry().session().intern(),
                step.turn(),
                step.prompt().intern(),
                event.name().intern(),
                event.tool().intern(),
                agent.intern(),
                subjectOf(event),
                step.was().orElse(null),
                TraceDigest.of(step.trace()),
                step.change(),
                step.prevented(),
                step.trace().hasError(),
                chosen.size(),
                step.trace().millis(),
                List.copyOf(chosen.stream()
                        .map(run -> run.handler().layer())
                        .distinct()
                        .toList()),
                List.copyOf(chosen.stream()
                        .flatMap(run -> run.exitCode().stream())
                        .distinct()
                        .toList()),
                reached,
                step.entry().instant().orElse(null),
                Blocker.of(step));
    }

    /** With the result that was recorded in place of today's. */
    public StepRow with(TraceDigest result, String itsCause, boolean failed, long took, List<Integer> exitCodes) {
        return new StepRow(
                number,
                session,
                turn,
                prompt,
                event,
                tool,
                agent,
                subject,
                null,
                result,
                Change.NOT_COMPARED,
                false,
                failed,
                handlers,
                took,
                layers,
                exitCodes,
                reached,
                time,
                itsCause.intern());
    }

    public static String subjectOf(HookEvent event) {
        String subject = event.subject();
        return subject.substring(0, Math.min(subject.length(), SUBJECT_CHARS));
    }

    public String title() {
        return tool.isEmpty() ? event : event + " " + tool;
    }

    /** As {@link ReplayStep#isRecorded}. */
    public boolean isRecorded() {
        return turn > 0 || prompt.isEmpty();
    }

    /** Its turn and how that began, or where a saved case or a made call is from. */
    public String place(int promptChars) {
        return isRecorded()
                ? "turn " + turn + (prompt.isEmpty() ? "" : ": " + Words.brief(prompt, promptChars))
                : prompt;
    }

    public boolean sameTurn(StepRow other) {
        return turn == other.turn && session.equals(other.session) && (isRecorded() || prompt.equals(other.prompt));
    }

    /** The result, and who is behind a block. */
    public String explained() {
        if (cause.isEmpty()) {
            return result();
        }
        return change.isSure() || change.isInformational()
                ? result() + " (" + cause.replaceFirst("^(denied|blocked) ", "") + ")"
                : cause;
    }

    /** The result as text, preceded by the older one if that differs. */
    public String result() {
        if (change == Change.REWRITTEN || change == Change.REWORDED) {
            return now.label() + (change == Change.REWRITTEN ? ", other input" : ", other text");
        }
        if (change.isSure() && now.equals(was)) {
            return change.title();
        }
        return was == null || change == Change.SAME || (was.equals(now) && !change.isSure())
                ? now.label()
                : now.since(was);
    }
}
