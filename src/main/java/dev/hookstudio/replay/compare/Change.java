package dev.hookstudio.replay.compare;

import dev.hookstudio.dispatch.Doubt;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How an event's result differs from the older one. */
public enum Change {
    SAME("unchanged"),
    NO_LONGER_BLOCKED("no longer blocked"),
    NEWLY_BLOCKED("newly blocked"),
    OTHER("decided otherwise"),
    REWRITTEN("with another input"),
    /** Only what Claude or the user is told differs. */
    REWORDED("with other text"),
    /**
     * A recorded call asked and now runs, or the reverse. The cause may be a rule that was given during the session and
     * never saved.
     */
    ASKING("asked otherwise"),
    /** A handler on one side gave no answer. */
    UNKNOWN("unknown"),
    NOT_COMPARED("not compared");

    private final String title;

    Change(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public boolean isSure() {
        return this == NEWLY_BLOCKED || this == NO_LONGER_BLOCKED || this == OTHER || this == REWRITTEN;
    }

    /** Whether the difference is listed separately, and does not fail the gate. */
    public boolean isInformational() {
        return this == REWORDED || this == ASKING;
    }

    /** The value of {@code change} in JSON. The finer kinds show in {@code differs}. */
    public String id() {
        return Words.id(isInformational() ? SAME : this == REWRITTEN ? OTHER : this);
    }

    public static Change between(Trace before, Trace after) {
        Change change = ofBlock(before.isBlocked(), after.isBlocked());
        if (isInDoubt(before) || isInDoubt(after)) {
            boolean certain = change != SAME
                    && (before.isBlocked()
                            ? isCertainBlock(before) && !isInDoubt(after)
                            : isCertainBlock(after) && !isInDoubt(before));
            return certain ? change : UNKNOWN;
        }
        if (change != SAME || before.decision() != after.decision() || before.halts() != after.halts()) {
            return change == SAME ? OTHER : change;
        }
        TraceDigest was = TraceDigest.of(before);
        TraceDigest now = TraceDigest.of(after);
        if (was.callVerdict() != now.callVerdict()) {
            return was.isUnknown() || now.isUnknown() ? UNKNOWN : OTHER;
        }
        List<Difference> differences = Difference.between(before, after);
        if (differences.stream().anyMatch(one -> one.part() == Difference.Part.INPUT)) {
            return REWRITTEN;
        }
        return before.incomplete() || after.incomplete() ? UNKNOWN : differences.isEmpty() ? SAME : REWORDED;
    }

    private static boolean isInDoubt(Trace trace) {
        return trace.doubts().stream().anyMatch(Doubt::bearsOnDecision);
    }

    /** A missing answer cannot lift a block, but something that the sandbox withheld may have caused it. */
    private static boolean isCertainBlock(Trace blocked) {
        return blocked.doubts().stream().allMatch(doubt -> doubt instanceof Doubt.Unanswered);
    }

    /** Whether the recording has an outcome to compare with. */
    public static boolean hasOutcome(@Nullable RecordedOutcome recorded) {
        return recorded != null && recorded.course().callVerdict() != CallVerdict.UNKNOWN;
    }

    public static Change since(@Nullable RecordedOutcome recorded, Trace after) {
        if (recorded == null || !hasOutcome(recorded)) {
            return NOT_COMPARED;
        }
        boolean wasDenied = recorded.course().callVerdict() == CallVerdict.DENIED;
        TraceDigest now = TraceDigest.of(after);
        if (after.incomplete() || (wasDenied && now.isUnknown())) {
            return UNKNOWN;
        }
        Change change = ofBlock(wasDenied, after.isBlocked());
        return change == SAME
                        && now.callVerdict() != null
                        && !now.isUnknown()
                        && now.callVerdict() != recorded.course().callVerdict()
                ? ASKING
                : change;
    }

    private static Change ofBlock(boolean wasBlocked, boolean isBlocked) {
        return wasBlocked == isBlocked ? SAME : wasBlocked ? NO_LONGER_BLOCKED : NEWLY_BLOCKED;
    }
}
