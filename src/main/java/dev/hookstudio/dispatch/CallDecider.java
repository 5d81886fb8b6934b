package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Fate;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.Permissions;
import dev.hookstudio.permission.OrderStep;
import dev.hookstudio.permission.PermissionJudge;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a tool call from what its PreToolUse hooks said to what becomes of it. */
final class CallDecider {
    private static final String REQUEST = "PermissionRequest";

    /** Dispatches a further event. */
    interface Asker {
        Trace ask(HookEvent request) throws InterruptedException;
    }

    private final Permissions permissions;
    private final PermissionJudge judge;
    private final boolean answersForTheUser;

    CallDecider(EffectiveConfig config, UnaryOperator<Path> realPath) {
        this.permissions = config.permissions();
        this.judge = new PermissionJudge(permissions, config.places(), realPath);
        this.answersForTheUser = !config.on(REQUEST).isEmpty();
    }

    /** The ruling on a call that no hook gets to see. */
    Optional<Ruling> beforeHooks(HookEvent call) {
        return judge.beforeHooks(call, permissions.modeOf(call).orElse(PermissionMode.DEFAULT));
    }

    Trace decide(Trace hooks, Asker asker) throws InterruptedException {
        HookEvent call =
                hooks.updatedInput() == null ? hooks.event() : hooks.event().with("tool_input", hooks.updatedInput());
        Optional<PermissionMode> mode = permissions.modeOf(call);
        Ruling ruling = judge.judge(call, mode.orElse(PermissionMode.DEFAULT), hooks.decision());
        if (mode.isEmpty() && ruling.fate() != Fate.DENIED) {
            return conclude(
                    hooks,
                    changed(
                            ruling,
                            Fate.UNKNOWN,
                            Ruling.Authority.MODE,
                            "the studio does not know the mode " + Words.brief(call.mode(), 40)),
                    null);
        }
        boolean asks = ruling.fate() == Fate.ASKS && hooks.decision() != Decision.DEFER && !isOpen(hooks.doubts());
        if (!asks || !answersForTheUser) {
            return conclude(hooks, ruling, null);
        }
        ObjectNode input = Json.object().setAll(call.input());
        input.put("hook_event_name", REQUEST).remove("tool_use_id");
        Trace request = asker.ask(new HookEvent(input));
        return conclude(
                hooks,
                switch (request.decision()) {
                    case BLOCK -> changed(ruling, Fate.DENIED, Ruling.Authority.HOOK, "");
                    case ALLOW -> allowed(call, request, ruling);
                    default -> ruling;
                },
                request);
    }

    /** An answer may bring a new input, and deny rules hold for that too. */
    private Ruling allowed(HookEvent call, Trace request, Ruling asked) {
        Ruling again = request.updatedInput() == null
                ? asked
                : judge.judge(call.with("tool_input", request.updatedInput()), asked.mode(), Decision.ALLOW);
        return again.fate() == Fate.DENIED ? again : changed(asked, Fate.RUNS, Ruling.Authority.HOOK, "");
    }

    static Trace conclude(Trace hooks, Ruling ruling, @Nullable Trace request) {
        List<Doubt> doubts = request == null
                ? hooks.doubts()
                : Stream.concat(hooks.doubts().stream(), request.doubts().stream())
                        .distinct()
                        .toList();
        // Nothing that is missing could lift a rule's or a hook's denial.
        boolean denied = ruling.fate() == Fate.DENIED
                && (ruling.by() == Ruling.Authority.RULE
                        || hooks.isBlocked()
                        || (request != null && request.isBlocked()));
        boolean certain = denied || !isOpen(doubts);
        return new Trace(
                hooks.event(),
                hooks.runs(),
                hooks.decision(),
                hooks.halts() || (request != null && request.halts()),
                request == null ? hooks.toClaude() : joined(hooks.toClaude(), request.toClaude()),
                request == null ? hooks.toUser() : joined(hooks.toUser(), request.toUser()),
                hooks.later(),
                hooks.updatedInput(),
                new Outcome.OfCall(
                        certain
                                ? ruling
                                : new Ruling(
                                        Fate.UNKNOWN,
                                        OrderStep.HOOK_BLOCKS,
                                        Ruling.Authority.HOOK,
                                        null,
                                        ruling.mode(),
                                        ""),
                        hooks.outcome(),
                        request),
                doubts);
    }

    private static boolean isOpen(List<Doubt> doubts) {
        return doubts.stream().anyMatch(Doubt::bearsOnDecision);
    }

    private static Ruling changed(Ruling ruling, Fate fate, Ruling.Authority by, String why) {
        return new Ruling(fate, ruling.step(), by, ruling.rule(), ruling.mode(), why);
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
