package dev.hookstudio.replay.gate;

import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Signal;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.HooksVersion;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.diff.HandlerPair;
import dev.hookstudio.replay.diff.VersionDiff;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says how an event's result differs between two versions. A handler that is the same in both, or that cannot decide,
 * is no reason for doubt: it neither hides a change beside it, nor makes one.
 */
public record StepJudge(VersionDiff diff, HooksVersion older, HooksVersion current) {
    private static final Execution NOT_RUN = Execution.without(Execution.Ending.UNANSWERED, "It was not run", "");

    public Change between(ReplayStep.Run before, ReplayStep.Run after) throws InterruptedException {
        Change plain = Change.between(before.trace(), after.trace());
        if (plain == Change.SAME) {
            return plain;
        }
        Map<HandlerPair, Execution> was = new HashMap<>();
        Map<HandlerPair, Execution> now = new HashMap<>();
        for (PairRuns runs : PairRuns.of(diff, before.trace(), after.trace())) {
            HandlerPair pair = runs.pair();
            boolean differs = runs.handlerDiffers();
            HandlerRun olderRun = !differs && runs.goesByCheckout(diff.files()) ? runs.after() : runs.before();
            boolean keepsDoubts = differs && pair.canDecide();
            was.put(pair, result(olderRun, pair, keepsDoubts));
            now.put(pair, result(runs.after(), pair, keepsDoubts));
        }
        return Change.between(again(older, before, was), again(current, after, now));
    }

    private Trace again(HooksVersion version, ReplayStep.Run run, Map<HandlerPair, Execution> results)
            throws InterruptedException {
        return version.dispatch(run.trace().event(), run.session(), HandlerRunner.instant(invocation -> {
            HandlerPair pair = diff.pairOf(invocation.handler());
            return results.getOrDefault(
                    pair,
                    result(null, pair, pair.canDecide() && !pair.differences().isEmpty()));
        }));
    }

    private static Execution result(@Nullable HandlerRun run, HandlerPair pair, boolean keepsDoubts) {
        Execution real = run == null || run.execution() == null ? NOT_RUN : run.execution();
        if (keepsDoubts) {
            return real;
        }
        if (run == null || real.ending() == Execution.Ending.UNANSWERED) {
            return silence(pair.handler());
        }
        // A missing program is read from stderr, so that goes with the rest of the evidence.
        return run.signal() == Signal.UNKNOWN
                ? new Execution(real.ending(), real.exitCode(), real.stdout(), "", 0, "", Execution.Evidence.of(""))
                : real;
    }

    private static Execution silence(Handler handler) {
        Integer exitCode = handler.type() == HandlerType.COMMAND ? 0 : null;
        String answer = handler.type().asksModel() ? "{\"ok\": true}" : "";
        return new Execution(Execution.Ending.ANSWERED, exitCode, answer, "", 0, "", Execution.Evidence.of(""));
    }
}
