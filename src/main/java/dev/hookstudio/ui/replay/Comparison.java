package dev.hookstudio.ui.replay;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.Handler;
import dev.hookstudio.replay.Change;
import dev.hookstudio.replay.ReplayStep;
import dev.hookstudio.replay.TraceDigest;
import java.util.List;
import java.util.Optional;

/** What the screen makes of an event that is decided otherwise than before. */
record Comparison(ReplayStep step) {
    /** A result that a case made from the event can expect. */
    record Expectable(String title, Trace trace) {}

    /** The handler whose decision is lost. Empty if today's has a reason of its own, or if only the recording was compared. */
    Optional<Handler> formerDecider() {
        boolean lost = step.change() == Change.NO_LONGER_BLOCKED
                || (step.change().isSure() && step.trace().decider() == null);
        return step.before().filter(before -> lost).map(Trace::decider).map(HandlerRun::handler);
    }

    /** The older result first, since a change is as often a regression as it is meant. */
    List<Expectable> expectables() {
        var now = new Expectable(
                "Expect the new result: " + TraceDigest.of(step.trace()).label(), step.trace());
        boolean blockedThen = step.entry().wasBlockedByHook();
        // Of a recording, only whether a hook blocked can be expected.
        if (!step.change().isSure()
                || (step.older() == null && blockedThen == (step.trace().decision() == Decision.BLOCK))) {
            return List.of(now);
        }
        Trace before = step.before().orElseGet(() -> Trace.recorded(step.event(), blockedThen));
        var old = new Expectable(
                "Expect the old result: " + TraceDigest.of(before).label(), before);
        return List.of(old, now);
    }
}
