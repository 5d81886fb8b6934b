package dev.hookstudio.dispatch;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.permission.Ruling;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What happened to an event, and who decided it. Dispatch works it out once, and all else switches on it. */
public sealed interface Outcome {
    /** What happened. */
    enum Kind {
        NOT_AN_EVENT(Signal.NONE),
        NO_HANDLER(Signal.NONE),
        NO_DECISION(Signal.NONE),
        FAILED(Signal.ERROR),
        UNKNOWN(Signal.UNKNOWN),
        FEEDBACK(Signal.NONE),
        REWRITES(Signal.NONE),
        HALTS(Signal.BLOCK),
        ALLOWED(Signal.ALLOW),
        RUNS(Signal.ALLOW),
        ASKS(Signal.ASK),
        DEFERRED(Signal.ASK),
        BLOCKED(Signal.BLOCK),
        KEEPS_WORKING(Signal.BLOCK);

        private final Signal signal;

        Kind(Signal signal) {
            this.signal = signal;
        }

        public Signal signal() {
            return signal;
        }
    }

    Kind kind();

    /** One handler's answer counts. */
    record ByHandler(Kind kind, HandlerRun run) implements Outcome {}

    /** No handler is known to have decided anything. */
    record ByNobody(Kind kind) implements Outcome {}

    /**
     * A tool call, which hooks, rules and the mode decide together.
     *
     * @param ofHooks what the PreToolUse handlers alone said
     * @param request what came of the PermissionRequest event; null unless the user would be asked and it has handlers
     * @param escaped the deny rule that would have stopped the call had a hook not rewritten it
     * @param covering every rule that matches the call as it was judged, whether or not it decided
     */
    record OfCall(
            Ruling ruling,
            Outcome ofHooks,
            @Nullable Trace request,
            @Nullable PermissionRule escaped,
            List<PermissionRule> covering)
            implements Outcome {
        @Override
        public Kind kind() {
            if (ofHooks.kind() == Kind.DEFERRED && ruling.callVerdict() != CallVerdict.DENIED) {
                return Kind.DEFERRED;
            }
            return switch (ruling.callVerdict()) {
                case DENIED -> Kind.BLOCKED;
                case ASKS -> Kind.ASKS;
                case UNKNOWN -> Kind.UNKNOWN;
                // A call that runs after its hook failed is shown as a failure.
                case RUNS -> ofHooks.kind() == Kind.FAILED || ofHooks.kind() == Kind.HALTS ? ofHooks.kind() : Kind.RUNS;
            };
        }

        /** The handler that decided the call, if one did. */
        public Optional<HandlerRun> decidingRun() {
            if (ruling.by() != Ruling.Authority.HOOK) {
                return Optional.empty();
            }
            return answerForTheUser()
                    .or(() -> ofHooks instanceof ByHandler by ? Optional.of(by.run()) : Optional.empty());
        }

        public Optional<HandlerRun> answerForTheUser() {
            return Optional.ofNullable(request)
                    .filter(asked -> asked.decision() != Decision.NONE)
                    .map(Trace::decider);
        }
    }
}
