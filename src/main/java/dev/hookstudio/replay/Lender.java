package dev.hookstudio.replay;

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

/** A version whose results another can take, where it can be shown that running again would give the same. */
final class Lender {

    private final VersionFiles own;
    private final Function<FileState.Question, Optional<List<Sight>>> answers;
    private final VersionFiles borrower;
    private final boolean sameSurroundings;
    private final Cache<FileState.Question, Boolean> agreed = Caches.bounded(20_000);

    /** @param answers what the lender's files said when its handlers ran; empty if that is not known */
    Lender(VersionFiles own, Function<FileState.Question, Optional<List<Sight>>> answers, VersionFiles borrower) {
        this.own = own;
        this.answers = answers;
        this.borrower = borrower;
        EffectiveConfig theirs = own.config().effective();
        EffectiveConfig mine = borrower.config().effective();
        this.sameSurroundings = theirs.places().equals(mine.places())
                && theirs.env().equals(mine.env())
                && Set.copyOf(theirs.folders()).equals(Set.copyOf(mine.folders()));
    }

    /** The result in one of the lender's traces that answers this invocation too, given what both sessions have written. */
    Optional<Execution> lend(Trace trace, Invocation invocation, List<Writes> writes) {
        if (!sameSurroundings || writes.stream().anyMatch(Writes::areUnknown)) {
            return Optional.empty();
        }
        Trace asked = trace.outcome() instanceof Outcome.OfCall call
                        && call.request() != null
                        && !trace.event().name().equals(invocation.event().name())
                ? call.request()
                : trace;
        return asked.runs().stream()
                .filter(run -> run.execution() != null && areAlike(run.handler(), invocation.handler()))
                .map(run -> requireNonNull(run.execution()))
                .findFirst()
                .filter(execution ->
                        asked.event().equals(invocation.event()) && holds(execution, invocation.event(), writes));
    }

    private static boolean areAlike(Handler one, Handler other) {
        return one.type() == HandlerType.COMMAND
                && one.source().equals(other.source())
                && one.fields().equals(other.fields());
    }

    /** A run that writes has to happen in each sandbox, since later handlers may read what it leaves. */
    private boolean holds(Execution execution, HookEvent event, List<Writes> writes) {
        Footprint footprint = execution.evidence().footprint();
        return footprint != null
                && execution.ending() == Execution.Ending.ANSWERED
                && footprint.written().isEmpty()
                && footprint.network().isEmpty()
                && execution.evidence().missed().isEmpty()
                && own.questions()
                        .of(footprint, event)
                        .allMatch(question -> agreed.get(question, this::agree)
                                && writes.stream()
                                        .noneMatch(written -> written.touch(
                                                question, borrower.files().answer(question))));
    }

    private boolean agree(FileState.Question question) {

        List<Sight> now = borrower.files().answer(question);
        return answers.apply(question)
                .filter(then -> then.size() == now.size()
                        && IntStream.range(0, now.size())
                                .allMatch(i -> then.get(i).isLike(now.get(i))))
                .isPresent();
    }
}
