package dev.hookstudio.dispatch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** Describes outcomes for people. No code parses these texts. */
public final class OutcomeText {
    private static final int MAX_DOUBTS = 3;

    private OutcomeText() {}

    /** The result, and then what makes it doubtful. */
    public static String verdict(Trace trace) {
        Outcome outcome = trace.outcome();
        if (trace.incomplete()
                && outcome.kind() == Outcome.Kind.UNKNOWN
                && trace.ruling().filter(ruling -> !ruling.why().isEmpty()).isEmpty()) {
            return "Unknown: " + doubts(trace) + ".";
        }
        return (outcome instanceof Outcome.OfCall call ? ofCall(trace, call) : ofHooks(trace, outcome))
                + (trace.incomplete() ? " Incomplete: " + doubts(trace) + "." : "");
    }

    /** Who decided, in a word or two. */
    public static String decider(Trace trace) {
        return trace.decidingRun()
                .map(run -> run.handler().shortName())
                .or(() -> trace.ruling().map(ruling -> switch (ruling.by()) {
                    case RULE -> requireNonNull(ruling.rule()).text();
                    case MODE -> "the mode";
                    case BUILT_IN -> "Claude Code";
                    case HOOK -> "unknown";
                }))
                .orElse("nobody");
    }

    /** What hooks said on an event. A call is denied; anything else is blocked. */
    public static String word(Decision decision, String event) {
        return switch (decision) {
            case NONE -> "no objection";
            case ALLOW -> "allowed";
            case ASK -> "asks";
            case DEFER -> "deferred";
            case BLOCK -> event.equals("PreToolUse") || event.equals("PermissionRequest") ? "denied" : "blocked";
        };
    }

    /** What one handler did, in a few words. {@link HandlerRun#effect} is the form for JSON. */
    public static String effect(HandlerRun run) {
        boolean onlyDecides =
                run.effect().equals(Reply.NO_EFFECT) || run.effect().equals(Words.id(run.decision()));
        return onlyDecides ? word(run.decision(), run.handler().firesOn()) : run.effect();
    }

    public static String title(CallVerdict callVerdict) {
        return Words.capital(Words.id(callVerdict));
    }

    public static String title(OrderStep step) {
        return switch (step) {
            case DENY_BEFORE_HOOKS -> "A deny rule names the tool or its file";
            case HOOK_BLOCKS -> "A PreToolUse hook blocks";
            case DENY_RULE -> "Any other deny rule";
            case ASK_RULE -> "An ask rule, or rm of a critical path";
            case PROTECTED_PATH -> "A write to a protected path";
            case HOOK_ASKS_OR_ALLOWS -> "A hook asks or allows";
            case ALLOWED -> "An allow rule, or no permission needed";
            case ANYTHING_ELSE -> "Anything else";
        };
    }

    public static String title(Outcome.Kind kind) {
        return switch (kind) {
            case NOT_AN_EVENT, NO_HANDLER, NO_DECISION, FAILED, FEEDBACK, REWRITES -> Decision.NONE.title();
            case UNKNOWN -> "Incomplete";
            case HALTS -> "Ends the turn";
            case ALLOWED -> Decision.ALLOW.title();
            case RUNS -> title(CallVerdict.RUNS);
            case ASKS -> Decision.ASK.title();
            case DEFERRED -> Decision.DEFER.title();
            case BLOCKED, KEEPS_WORKING -> Decision.BLOCK.title();
        };
    }

    /** What a handler did, to follow its name in a story. */
    public static String actionPhrase(Outcome.Kind kind) {
        return switch (kind) {
            case KEEPS_WORKING -> "sent it back to work";
            case BLOCKED -> "blocked it";
            case DEFERRED -> "deferred it";
            case ASKS -> "had the user asked";
            case ALLOWED, RUNS -> "allowed it";
            case HALTS -> "ended the turn";
            case REWRITES -> "rewrote the input";
            case FEEDBACK -> "gave Claude feedback";
            case FAILED -> "failed, and Claude Code went on";
            case UNKNOWN -> "would run (result unknown)";
            case NO_DECISION -> "ran and decided nothing";
            case NO_HANDLER, NOT_AN_EVENT -> "no hook ran";
        };
    }

    /** Whether a call runs, asks or is denied, and who decided that, as a sentence. */
    public static String describeCall(Trace trace, Outcome.OfCall call) {
        Ruling ruling = call.ruling();
        if (call.kind() == Outcome.Kind.DEFERRED) {
            return ofHooks(trace, call.ofHooks());
        }
        String who = switch (ruling.by()) {
            case HOOK ->
                call.decidingRun()
                        .map(run -> run.handler().mention()
                                + (call.answerForTheUser().isPresent() ? ", which answers for the user" : ""))
                        .orElse("");
            case RULE -> rule(requireNonNull(ruling.rule()));
            case MODE, BUILT_IN -> "";
        };
        if (who.isEmpty() || ruling.callVerdict() == CallVerdict.UNKNOWN) {
            return (ruling.callVerdict() == CallVerdict.ASKS ? "Asks the user" : title(ruling.callVerdict()))
                    + (ruling.why().isEmpty() ? "." : ": " + ruling.why() + ".");
        }
        return switch (ruling.callVerdict()) {
                    case DENIED -> "Denied by ";
                    case ASKS -> "Asks the user, because of ";
                    case RUNS, UNKNOWN -> "Runs, allowed by ";
                }
                + who + ".";
    }

    private static String rule(PermissionRule rule) {
        return "the rule " + Words.brief(rule.shown(), 80) + " in "
                + rule.source().title();
    }

    /** The call's verdict, and then what else its hooks did. */
    private static String ofCall(Trace trace, Outcome.OfCall call) {
        Ruling ruling = call.ruling();
        Outcome hooks = call.ofHooks();
        String who = hooks instanceof Outcome.ByHandler by ? by.run().handler().shortName() : "";
        boolean overruled = ruling.by() != Ruling.Authority.HOOK && ruling.callVerdict() != CallVerdict.UNKNOWN;
        String winner = ruling.by() != Ruling.Authority.RULE
                ? ", but no hook can overrule that."
                : ruling.callVerdict() == CallVerdict.DENIED ? ", but a deny rule wins." : ", but an ask rule wins.";
        String remark = switch (hooks.kind()) {
            case ALLOWED -> overruled && ruling.callVerdict() != CallVerdict.RUNS ? who + " allowed it" + winner : "";
            case ASKS ->
                overruled && ruling.callVerdict() != CallVerdict.ASKS
                        ? who + " would have the user asked" + winner
                        : "";
            case NO_HANDLER ->
                ruling.step() == OrderStep.DENY_BEFORE_HOOKS ? "No hook sees the call." : ofHooks(trace, hooks);
            case NO_DECISION -> noObjection(trace) + ".";
            case FAILED -> ofHooks(trace, hooks);
            case REWRITES -> who + " rewrote the input first.";
            default -> "";
        };
        return Stream.of(
                        describeCall(trace, call),
                        remark,
                        call.escaped() == null
                                ? ""
                                : "The rewrite took the call out of reach of " + rule(call.escaped()) + ".",
                        !trace.halts()
                                ? ""
                                : ruling.callVerdict() == CallVerdict.DENIED
                                        ? "The turn ends."
                                        : "The turn ends after the call.")
                .filter(part -> !part.isEmpty())
                .collect(joining(" "));
    }

    private static String noObjection(Trace trace) {
        return Words.count(trace.chosen().size(), "handler") + " had no objection";
    }

    private static String doubts(Trace trace) {
        long open = trace.doubts().stream()
                .filter(Doubt.Unanswered.class::isInstance)
                .count();
        List<String> causes = Stream.concat(
                        open > 1 ? Stream.of(Words.count(open, "handler") + " gave no answer") : Stream.empty(),
                        trace.doubts().stream()
                                .filter(doubt -> open <= 1 || !(doubt instanceof Doubt.Unanswered))
                                .map(Doubt::why))
                .toList();
        return causes.stream().limit(MAX_DOUBTS).collect(joining("; "))
                + (causes.size() > MAX_DOUBTS ? "; and " + (causes.size() - MAX_DOUBTS) + " more" : "");
    }

    private static String ofHooks(Trace trace, Outcome outcome) {
        String who =
                outcome instanceof Outcome.ByHandler by ? by.run().handler().mention() : "a hook";
        return switch (outcome.kind()) {
            case NOT_AN_EVENT ->
                "\"" + trace.event().name() + "\" is not an event of Claude Code " + Catalogue.release()
                        + ", so nothing runs.";
            case NO_HANDLER -> "No handler runs.";
            case NO_DECISION -> noObjection(trace) + ": Claude Code goes on as usual.";
            case FAILED -> failed(trace) + " failed, and Claude Code goes on.";
            case UNKNOWN -> "Unknown.";
            case FEEDBACK -> who + " gives Claude feedback.";
            case REWRITES -> who + " rewrites the input.";
            case HALTS ->
                who + " ends the turn"
                        + (trace.event().name().equals("PreToolUse") ? ", but the tool runs first." : ".");
            case ALLOWED, RUNS -> "Allowed by " + who + (trace.halts() ? "; then the turn ends." : ".");
            case ASKS -> who + " has the user asked.";
            case DEFERRED -> "Deferred by " + who + ".";
            case BLOCKED ->
                Words.capital(word(Decision.BLOCK, trace.event().name())) + " by " + who
                        + (trace.halts() ? ", and the turn ends." : ".");
            case KEEPS_WORKING -> who + " keeps Claude working.";
        };
    }

    private static String failed(Trace trace) {
        return trace.runs().stream()
                .filter(HandlerRun::failed)
                .findFirst()
                .orElseThrow()
                .handler()
                .mention();
    }
}
