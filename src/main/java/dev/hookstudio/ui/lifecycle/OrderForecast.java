package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.config.RealPaths;
import dev.hookstudio.dispatch.Dispatcher;
import dev.hookstudio.dispatch.Doubt;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Handler;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which step of the permission order decides a tool call.
 *
 * @param waiting the call's hooks that have not answered, and could change which step decides
 * @param ruling while hooks are waiting, what the rules and the mode say without any hook
 */
record OrderForecast(Trace trace, List<Handler> waiting, Ruling ruling) {
    /** Empty unless the trace is of a tool call. It runs nothing. */
    static Optional<OrderForecast> of(Trace trace, EffectiveConfig config) throws InterruptedException {
        Ruling ruling = trace.ruling().orElse(null);
        if (ruling == null) {
            return Optional.empty();
        }
        List<Handler> waiting = trace.doubts().stream()
                .flatMap(doubt -> doubt instanceof Doubt.Unanswered open ? Stream.of(open.run()) : Stream.empty())
                .filter(trace.runs()::contains)
                .map(HandlerRun::handler)
                .toList();
        // Unanswered hooks cannot change a block, or a denial that comes before hooks run.
        if (waiting.isEmpty() || trace.decision() == Decision.BLOCK || ruling.step() == OrderStep.DENY_BEFORE_HOOKS) {
            return Optional.of(new OrderForecast(trace, List.of(), ruling));
        }
        EffectiveConfig withoutHooks = config.withoutHandlers();
        return new Dispatcher(withoutHooks, new RealPaths())
                .dispatch(trace.event(), Session.NEW, HandlerRunner.MATCH_ONLY)
                .ruling()
                .map(alone -> new OrderForecast(trace, waiting, alone));
    }

    /** The step that decides, if that is known. */
    Optional<OrderStep> deciding() {
        return waiting.isEmpty() ? Optional.of(ruling.step()) : Optional.empty();
    }

    /** Whether a hook that has not answered could decide at this step. */
    boolean isOpen(OrderStep step) {
        return !waiting.isEmpty()
                && (step == OrderStep.HOOK_BLOCKS
                        || (step == OrderStep.HOOK_ASKS_OR_ALLOWS
                                && ruling.step().compareTo(step) > 0));
    }

    String summary() {
        if (waiting.isEmpty()) {
            return trace.verdict();
        }
        String hooks = waiting.size() == 1 ? waiting.get(0).mention() : "one of " + Words.count(waiting.size(), "hook");
        return OutcomeText.title(ruling.callVerdict()) + ", unless " + hooks + " decides otherwise.";
    }
}
