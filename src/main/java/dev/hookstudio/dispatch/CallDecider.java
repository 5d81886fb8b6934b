package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.permission.MatchedCall;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.permission.PermissionJudge;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Caches;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides a tool call from its PreToolUse hooks, the permission rules and its PermissionRequest hooks. */
final class CallDecider {
    private static final String REQUEST = "PermissionRequest";

    /** Dispatches a further event. */
    interface Asker {
        Trace ask(HookEvent request) throws InterruptedException;
    }

    /** The skills whose tools are allowed, and where the call is made. */
    private record SkillScope(Set<String> skills, boolean inSubagent) {}

    private final Permissions permissions;
    /** Goes by the settings alone, which is enough for denials. */
    private final PermissionJudge judge;

    private final Function<SkillScope, PermissionJudge> newJudge;
    private final Cache<SkillScope, PermissionJudge> judges = Caches.bounded(100);
    private final boolean hasRequestHandlers;

    CallDecider(EffectiveConfig config, UnaryOperator<Path> realPath) {
        this.permissions = config.permissions();
        this.judge = new PermissionJudge(permissions, config.places(), realPath);
        this.newJudge = scope -> new PermissionJudge(
                permissions.withToolsOf(scope.skills(), scope.inSubagent()), config.places(), realPath);
        this.hasRequestHandlers = !config.on(REQUEST).isEmpty();
    }

    /** The ruling on a call that no hook gets to see. */
    Optional<Ruling> beforeHooks(HookEvent call) {
        return judge.beforeHooks(call, permissions.modeOf(call).orElse(PermissionMode.DEFAULT));
    }

    /** Concludes a call that was denied {@link #beforeHooks}. */
    Trace unseen(Trace skipped, Ruling denial) {
        return conclude(skipped, judge.match(skipped.event()), denial, null);
    }

    Trace decide(Trace hooks, TurnSkills skills, Asker asker) throws InterruptedException {
        HookEvent call =
                hooks.updatedInput() == null ? hooks.event() : hooks.event().with("tool_input", hooks.updatedInput());
        Optional<PermissionMode> mode = permissions.modeOf(call);
        PermissionJudge withSkills = judgeWith(skills.certain(), call);
        MatchedCall matched = withSkills.match(call);
        Ruling ruling = withSkills.judge(matched, mode.orElse(PermissionMode.DEFAULT), hooks.decision());
        if (mode.isEmpty() && ruling.callVerdict() != CallVerdict.DENIED) {
            String why = "the studio does not know the mode " + Words.brief(call.mode(), 40);
            return conclude(hooks, matched, changed(ruling, CallVerdict.UNKNOWN, Ruling.Authority.MODE, why), null);
        }
        if (!skills.possible().equals(skills.certain())) {
            Ruling ifAgreed = judgeWith(skills.possible(), call).judge(call, ruling.mode(), hooks.decision());
            if (ifAgreed.callVerdict() != ruling.callVerdict()) {
                String why = "a skill's allowed-tools cover it, but nothing shows whether that skill was let through";
                return conclude(
                        hooks, matched, changed(ifAgreed, CallVerdict.UNKNOWN, Ruling.Authority.BUILT_IN, why), null);
            }
        }
        boolean asks = ruling.callVerdict() == CallVerdict.ASKS
                && hooks.decision() != Decision.DEFER
                && !isInDoubt(hooks.doubts());
        if (!asks || !hasRequestHandlers) {
            return conclude(hooks, matched, ruling, null);
        }
        ObjectNode input = Json.object().setAll(call.input());
        input.put("hook_event_name", REQUEST).remove("tool_use_id");
        input.set("permission_suggestions", withSkills.suggestions(matched, ruling));
        Trace request = asker.ask(new HookEvent(input));
        Ruling answered = switch (request.decision()) {
            case BLOCK -> changed(ruling, CallVerdict.DENIED, Ruling.Authority.HOOK, "");
            case ALLOW -> allowed(call, request, ruling);
            default -> ruling;
        };
        return conclude(hooks, matched, answered, request);
    }

    private PermissionJudge judgeWith(Set<String> skills, HookEvent call) {
        return skills.isEmpty()
                ? judge
                : judges.get(new SkillScope(skills, !call.agentId().isEmpty()), newJudge);
    }

    /** An answer may bring a new input, and deny rules hold for that too. */
    private Ruling allowed(HookEvent call, Trace request, Ruling asked) {
        Ruling again = request.updatedInput() == null
                ? asked
                : judge.judge(call.with("tool_input", request.updatedInput()), asked.mode(), Decision.ALLOW);
        return again.callVerdict() == CallVerdict.DENIED
                ? again
                : changed(asked, CallVerdict.RUNS, Ruling.Authority.HOOK, "");
    }

    /** The deny rule that covers the call as Claude made it, if the rewritten call is not denied. */
    private @Nullable PermissionRule escapedRule(Trace hooks, Ruling ruling) {
        if (hooks.updatedInput() == null || ruling.callVerdict() == CallVerdict.DENIED) {
            return null;
        }
        Ruling original = judge.judge(hooks.event(), ruling.mode(), Decision.NONE);
        return original.step() == OrderStep.DENY_RULE && original.callVerdict() == CallVerdict.DENIED
                ? original.rule()
                : null;
    }

    private Trace conclude(Trace hooks, MatchedCall call, Ruling ruling, @Nullable Trace request) {
        List<Doubt> doubts = request == null
                ? hooks.doubts()
                : joined(hooks.doubts(), request.doubts()).stream().distinct().toList();
        // A denial by a rule or a hook stands, whatever else is in doubt.
        boolean denied = ruling.callVerdict() == CallVerdict.DENIED
                && (ruling.by() == Ruling.Authority.RULE
                        || hooks.isBlocked()
                        || (request != null && request.isBlocked()));
        Ruling result = denied || !isInDoubt(doubts)
                ? ruling
                : new Ruling(
                        CallVerdict.UNKNOWN, OrderStep.HOOK_BLOCKS, Ruling.Authority.HOOK, null, ruling.mode(), "");
        return new Trace(
                hooks.event(),
                hooks.runs(),
                hooks.decision(),
                hooks.halts() || (request != null && request.halts()),
                request == null ? hooks.toClaude() : joined(hooks.toClaude(), request.toClaude()),
                request == null ? hooks.toUser() : joined(hooks.toUser(), request.toUser()),
                hooks.later(),
                hooks.updatedInput(),
                new Outcome.OfCall(result, hooks.outcome(), request, escapedRule(hooks, ruling), call.covering()),
                doubts);
    }

    private static boolean isInDoubt(List<Doubt> doubts) {
        return doubts.stream().anyMatch(Doubt::bearsOnDecision);
    }

    private static Ruling changed(Ruling ruling, CallVerdict callVerdict, Ruling.Authority by, String why) {
        return new Ruling(callVerdict, ruling.step(), by, ruling.rule(), ruling.mode(), why);
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
