package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.permission.Ruling;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that happened to one event. The bench, replay, the command line and the guide all show this.
 *
 * @param decision what the event's own handlers said, rules and the mode aside
 * @param later what background handlers tell Claude on a later turn
 */
public record Trace(
        HookEvent event,
        List<HandlerRun> runs,
        Decision decision,
        boolean halts,
        List<String> toClaude,
        List<String> toUser,
        List<String> later,
        @Nullable JsonNode updatedInput,
        Outcome outcome,
        List<Doubt> doubts) {
    /** A recorded event, of which only one thing is known: whether a hook blocked it. */
    public static Trace recorded(HookEvent event, boolean blocked) {
        var outcome = new Outcome.ByNobody(blocked ? Outcome.Kind.BLOCKED : Outcome.Kind.NO_DECISION);
        return withoutReplies(event, List.of(), blocked ? Decision.BLOCK : Decision.NONE, outcome, List.of());
    }

    static Trace withoutReplies(
            HookEvent event, List<HandlerRun> runs, Decision decision, Outcome outcome, List<Doubt> doubts) {
        return new Trace(event, runs, decision, false, List.of(), List.of(), List.of(), null, outcome, doubts);
    }

    /** The handler whose answer counts among the event's own; null if none decided anything. */
    public @Nullable HandlerRun decider() {
        return (outcome instanceof Outcome.OfCall call ? call.ofHooks() : outcome) instanceof Outcome.ByHandler by
                ? by.run()
                : null;
    }

    /** What becomes of the call, on PreToolUse. */
    public Optional<Ruling> ruling() {
        return outcome instanceof Outcome.OfCall call ? Optional.of(call.ruling()) : Optional.empty();
    }

    /** The handler that decided the outcome, unless a rule or the mode did. */
    public Optional<HandlerRun> decidingRun() {
        return outcome instanceof Outcome.OfCall call ? call.decidingRun() : Optional.ofNullable(decider());
    }

    /** The event's own handlers, and then those of the PermissionRequest that it led to. */
    public List<HandlerRun> allRuns() {
        return outcome instanceof Outcome.OfCall call && call.request() != null
                ? Stream.concat(runs.stream(), call.request().runs().stream()).toList()
                : runs;
    }

    /** The handlers that were not skipped. */
    public List<HandlerRun> chosen() {
        return runs.stream().filter(HandlerRun::isChosen).toList();
    }

    public boolean firesAny() {
        return runs.stream().anyMatch(HandlerRun::isChosen);
    }

    public boolean incomplete() {
        return !doubts.isEmpty();
    }

    /** What the sandbox kept from its handlers. */
    public List<Withheld> withheld() {
        return allRuns().stream().flatMap(run -> run.missed().stream()).toList();
    }

    public boolean hasError() {
        return allRuns().stream().anyMatch(HandlerRun::failed);
    }

    public boolean keepsWorking() {
        return outcome.kind() == Outcome.Kind.KEEPS_WORKING;
    }

    public boolean isBlocked() {
        return outcome.kind() == Outcome.Kind.BLOCKED || keepsWorking();
    }

    /** Whether what the event announces does not happen. */
    public boolean stopsAction() {
        return isBlocked()
                || decision == Decision.DEFER
                || (halts && Catalogue.get(event.name()).has(EventSpec.Trait.DROPS_PROMPT));
    }

    /** How long Claude Code waits: for the slowest handler that is not in the background. */
    public long millis() {
        return runs.stream()
                .filter(run -> !run.handler().isAsync())
                .mapToLong(HandlerRun::millis)
                .max()
                .orElse(0);
    }

    public String reason() {
        return decidingRun().map(HandlerRun::reply).map(Reply::reason).orElse("");
    }

    public String verdict() {
        return OutcomeText.verdict(this);
    }

    /** A copy for sharing, with the masking functions applied to its input, messages and handlers. */
    public Trace masked(UnaryOperator<HookEvent> input, UnaryOperator<String> text, UnaryOperator<Handler> handler) {
        UnaryOperator<HandlerRun> run = real -> new HandlerRun(
                handler.apply(real.handler()), real.status(), real.choice(), real.execution(), real.reply());
        UnaryOperator<Outcome> ofHooks = real ->
                real instanceof Outcome.ByHandler by ? new Outcome.ByHandler(by.kind(), run.apply(by.run())) : real;
        return new Trace(
                input.apply(event),
                runs.stream().map(run).toList(),
                decision,
                halts,
                toClaude.stream().map(text).toList(),
                toUser.stream().map(text).toList(),
                later.stream().map(text).toList(),
                updatedInput == null
                        ? null
                        : input.apply(event.with("tool_input", updatedInput)).toolInput(),
                outcome instanceof Outcome.OfCall call
                        ? new Outcome.OfCall(
                                call.ruling(),
                                ofHooks.apply(call.ofHooks()),
                                call.request() == null ? null : call.request().masked(input, text, handler),
                                call.escaped(),
                                call.covering())
                        : ofHooks.apply(outcome),
                doubts.stream().map(doubt -> doubt.withRun(run)).toList());
    }
}
