package dev.hookstudio.replay.reuse;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Outcome;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Caches;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One version's results, which another version may reuse when running the handler again would give the same. */
final class ReusableResults {
    private final VersionFiles source;
    private final Function<PathLookup.PathQuery, Optional<List<PathState>>> sourceStates;
    private final VersionFiles target;
    private final boolean sameEnvironment;
    private final Cache<PathLookup.PathQuery, Boolean> unchanged = Caches.bounded(20_000);

    /** @param sourceStates the state of a path when the source's handlers ran; empty if unknown */
    ReusableResults(
            VersionFiles source,
            Function<PathLookup.PathQuery, Optional<List<PathState>>> sourceStates,
            VersionFiles target) {
        this.source = source;
        this.sourceStates = sourceStates;
        this.target = target;
        EffectiveConfig sourceConfig = source.config().effective();
        EffectiveConfig targetConfig = target.config().effective();
        this.sameEnvironment = sourceConfig.places().equals(targetConfig.places())
                && sourceConfig.env().equals(targetConfig.env())
                && Set.copyOf(sourceConfig.folders()).equals(Set.copyOf(targetConfig.folders()));
    }

    /** The result from the source's trace, if it is still valid for this invocation given both sessions' writes. */
    Optional<Execution> find(Trace trace, Invocation invocation, List<SessionWrites> writes) {
        if (!sameEnvironment || writes.stream().anyMatch(SessionWrites::mayBeAnywhere)) {
            return Optional.empty();
        }
        Trace candidate = trace.outcome() instanceof Outcome.OfCall call
                        && call.request() != null
                        && !trace.event().name().equals(invocation.event().name())
                ? call.request()
                : trace;
        return candidate.runs().stream()
                .filter(run -> run.execution() != null && isSameCommand(run.handler(), invocation.handler()))
                .map(run -> requireNonNull(run.execution()))
                .findFirst()
                .filter(execution -> candidate.event().equals(invocation.event())
                        && isStillValid(execution, invocation.event(), writes));
    }

    private static boolean isSameCommand(Handler one, Handler other) {
        return one.type() == HandlerType.COMMAND
                && one.source().equals(other.source())
                && one.fields().equals(other.fields());
    }

    /** A run that writes is never reused, because later handlers in the sandbox may read what it wrote. */
    private boolean isStillValid(Execution execution, HookEvent event, List<SessionWrites> writes) {
        Footprint footprint = execution.evidence().footprint();
        return footprint != null
                && execution.ending() == Execution.Ending.ANSWERED
                && footprint.written().isEmpty()
                && footprint.network().isEmpty()
                && execution.evidence().missed().isEmpty()
                && source.dependencies()
                        .of(footprint, event)
                        .allMatch(query -> unchanged.get(query, this::isUnchanged)
                                && writes.stream()
                                        .noneMatch(written -> written.affect(
                                                query, target.files().resolve(query))));
    }

    private boolean isUnchanged(PathLookup.PathQuery query) {
        List<PathState> now = target.files().resolve(query);
        return sourceStates
                .apply(query)
                .filter(then -> then.size() == now.size()
                        && IntStream.range(0, now.size())
                                .allMatch(i -> then.get(i).matches(now.get(i))))
                .isPresent();
    }
}
