package dev.hookstudio.dispatch;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.EventSpec.Trait;
import dev.hookstudio.model.HookEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes one result of the replies to an event. */
final class ReplyMerger {
    private ReplyMerger() {}

    static Trace merge(HookEvent event, List<HandlerRun> runs, List<Doubt> configDoubts) {
        List<HandlerRun> ran = new ArrayList<>();
        List<Doubt> doubts = new ArrayList<>();
        if (Catalogue.find(event.name()).filter(EventSpec::heedsReplies).isPresent()) {
            doubts.addAll(configDoubts);
        }
        for (HandlerRun run : runs) {
            if (!run.missed().isEmpty()) {
                run.missed().forEach(what -> doubts.add(new Doubt.Missed(run, what)));
            } else if (run.status() == HandlerRun.Status.UNANSWERED) {
                doubts.add(new Doubt.Unanswered(run));
            }
            if (run.reply() != null) {
                run.programsNotFound().forEach(program -> doubts.add(new Doubt.NotFound(run, program)));
                ran.add(run);
            }
        }
        if (ran.isEmpty()) {
            return Trace.withoutReplies(event, runs, Decision.NONE, undecided(event, ran, doubts), doubts);
        }
        ran.sort(Comparator.comparingLong(HandlerRun::millis));
        EventSpec spec = Catalogue.get(event.name());
        boolean halts = ran.stream().anyMatch(run -> reply(run).halts());
        Decision strongest = ran.stream()
                .map(HandlerRun::decision)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        Decision decision = halts && spec.has(Trait.KEEPS_WORKING) ? Decision.NONE : strongest;
        Optional<HandlerRun> rewriter = last(ran, reply -> reply.updatedInput() != null && decision != Decision.BLOCK);
        HandlerRun decider = last(ran, reply -> decision != Decision.NONE && reply.decision() == decision)
                .or(() -> last(ran, Reply::halts))
                .or(() -> rewriter)
                .or(() -> last(ran, reply -> reply.result() == Reply.Result.BLOCKING))
                .orElse(null);

        // A block from a handler that missed nothing stands, whatever the others would have said.
        boolean certain = ran.stream().allMatch(run -> run.missed().isEmpty() || !run.canDecide())
                || (decision == Decision.BLOCK
                        && ran.stream()
                                .anyMatch(run -> run.decision() == Decision.BLOCK
                                        && run.missed().isEmpty()));
        List<String> toClaude = new ArrayList<>();
        List<String> toUser = new ArrayList<>();
        List<String> later = new ArrayList<>();
        boolean oneReason = spec.has(Trait.GUARD);
        for (HandlerRun run : ran) {
            Reply reply = reply(run);
            if (!reply.reason().isEmpty() && (!oneReason || run.equals(decider))) {
                boolean objects = reply.decision() == Decision.BLOCK || reply.decision() == Decision.NONE;
                (objects && spec.reasonTo() == EventSpec.Audience.CLAUDE ? toClaude : toUser).add(reply.reason());
            }
            toClaude.addAll(reply.context());
            toUser.addAll(reply.toUser());
            later.addAll(reply.later());
        }
        boolean dropsMessages = (spec.has(Trait.DROPS_PROMPT) && (halts || decision == Decision.BLOCK))
                || (halts && spec.has(Trait.KEEPS_WORKING));
        return new Trace(
                event,
                runs,
                decision,
                halts,
                dropsMessages ? List.of() : List.copyOf(toClaude),
                List.copyOf(toUser),
                List.copyOf(later),
                rewriter.map(run -> reply(run).updatedInput()).orElse(null),
                decider == null
                        ? undecided(event, ran, doubts)
                        : new Outcome.ByHandler(
                                !certain ? Outcome.Kind.UNKNOWN : kind(decision, halts, rewriter.isPresent(), spec),
                                decider),
                doubts);
    }

    private static Outcome.Kind kind(Decision decision, boolean halts, boolean rewrites, EventSpec spec) {
        return switch (decision) {
            case BLOCK -> spec.has(Trait.KEEPS_WORKING) ? Outcome.Kind.KEEPS_WORKING : Outcome.Kind.BLOCKED;
            case DEFER -> Outcome.Kind.DEFERRED;
            case ASK -> Outcome.Kind.ASKS;
            case ALLOW -> Outcome.Kind.ALLOWED;
            case NONE -> halts ? Outcome.Kind.HALTS : rewrites ? Outcome.Kind.REWRITES : Outcome.Kind.FEEDBACK;
        };
    }

    private static Outcome undecided(HookEvent event, List<HandlerRun> ran, List<Doubt> doubts) {
        if (Catalogue.find(event.name()).isEmpty()) {
            return new Outcome.ByNobody(Outcome.Kind.NOT_AN_EVENT);
        }
        if (ran.isEmpty() || doubts.stream().anyMatch(Doubt::bearsOnDecision)) {
            return new Outcome.ByNobody(doubts.isEmpty() ? Outcome.Kind.NO_HANDLER : Outcome.Kind.UNKNOWN);
        }
        boolean failed = ran.stream().anyMatch(HandlerRun::failed);
        return new Outcome.ByNobody(failed ? Outcome.Kind.FAILED : Outcome.Kind.NO_DECISION);
    }

    /** When several replies qualify, the one that finished last counts. */
    private static Optional<HandlerRun> last(List<HandlerRun> ran, Predicate<Reply> test) {
        return ran.stream().filter(run -> test.test(reply(run))).reduce((earlier, later) -> later);
    }

    private static Reply reply(HandlerRun run) {
        return requireNonNull(run.reply());
    }
}
