package dev.hookstudio.ui.replay;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.TraceDigest;
import java.util.List;
import java.util.Optional;

/** Compares an event's new result with its old one. */
record Comparison(ReplayStep step) {
    /** A result that a case made from the event can expect. */
    record ExpectedResult(String title, Trace trace) {}

    /** The handler that used to decide. Empty if another handler explains the new result, or if only the recording was compared. */
    Optional<Handler> formerDecider() {
        boolean lost = step.change() == Change.NO_LONGER_BLOCKED
                || (step.change().isSure() && step.trace().decider() == null);
        return step.before().filter(before -> lost).map(Trace::decider).map(HandlerRun::handler);
    }

    /** The old result comes first, because a change is as often a regression as it is intended. */
    List<ExpectedResult> choices() {
        var now = new ExpectedResult(
                "Expect the new result: " + TraceDigest.of(step.trace()).label(), step.trace());
        boolean blockedThen = step.entry().wasBlockedByHook();
        // A recording only tells whether a hook blocked, so nothing else can be expected from it.
        if (!step.change().isSure()
                || (step.older() == null && blockedThen == (step.trace().decision() == Decision.BLOCK))) {
            return List.of(now);
        }
        Trace before = step.before().orElseGet(() -> Trace.recorded(step.event(), blockedThen));
        var old = new ExpectedResult(
                "Expect the old result: " + TraceDigest.of(before).label(), before);
        return List.of(old, now);
    }
}
