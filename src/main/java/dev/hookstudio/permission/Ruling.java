package dev.hookstudio.permission;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import org.jspecify.annotations.Nullable;

/**
 * What rules, the mode and the PreToolUse hooks make of a call.
 *
 * @param rule the rule that applied at that step, if one did. The mode may still have had the last word
 * @param why for a mode or a built-in, the cause as a clause: "it only reads", ".git is a protected folder"
 */
public record Ruling(
        CallVerdict callVerdict,
        OrderStep step,
        Authority by,
        @Nullable PermissionRule rule,
        PermissionMode mode,
        String why) {
    static Ruling byMode(CallVerdict result, OrderStep step, PermissionMode mode, String why) {
        return new Ruling(result, step, Authority.MODE, null, mode, why);
    }

    static Ruling byHook(CallVerdict result, OrderStep step, PermissionMode mode, String why) {
        return new Ruling(result, step, Authority.HOOK, null, mode, why);
    }

    static Ruling denied(OrderStep step, PermissionRule rule, PermissionMode mode) {
        return new Ruling(CallVerdict.DENIED, step, Authority.RULE, rule, mode, "");
    }

    static Ruling unknown(OrderStep step, @Nullable PermissionRule rule, PermissionMode mode, String why) {
        return new Ruling(
                CallVerdict.UNKNOWN, step, rule == null ? Authority.BUILT_IN : Authority.RULE, rule, mode, why);
    }

    /** Asks the user, except in {@code dontAsk} mode, which denies instead. */
    static Ruling asking(OrderStep step, @Nullable PermissionRule rule, PermissionMode mode, String why) {
        return mode == PermissionMode.DONT_ASK
                ? new Ruling(CallVerdict.DENIED, step, Authority.MODE, rule, mode, why)
                : new Ruling(
                        CallVerdict.ASKS, step, rule == null ? Authority.BUILT_IN : Authority.RULE, rule, mode, why);
    }

    /** What made the final decision. */
    public enum Authority {
        HOOK,
        RULE,
        MODE,
        BUILT_IN
    }
}
