package dev.hookstudio.report;

import dev.hookstudio.permission.OrderStep;

/** Describes the result of each step in deciding a tool call, for the guide and for the Lifecycle screen. */
public final class OrderFacts {
    private OrderFacts() {}

    /** The step's result, in a word or two. */
    public static String result(OrderStep step) {
        return switch (step) {
            case DENY_BEFORE_HOOKS, HOOK_BLOCKS, DENY_RULE -> "denied";
            case ASK_RULE, PROTECTED_PATH -> "asks";
            case HOOK_ASKS_OR_ALLOWS -> "as it says";
            case ALLOWED -> "runs";
            case ANYTHING_ELSE -> "by mode";
        };
    }

    /** The result in full, with what the modes change. */
    public static String explained(OrderStep step) {
        return switch (step) {
            case DENY_BEFORE_HOOKS -> "Denied in every mode, and no hook sees the call.";
            case HOOK_BLOCKS -> "Denied in every mode.";
            case DENY_RULE -> "Denied in every mode, even if a hook allows the call.";
            case ASK_RULE -> "Asks, even if a hook allows the call. Denied in dontAsk.";
            case PROTECTED_PATH -> "Asks. Denied in dontAsk, and runs in bypassPermissions.";
            case HOOK_ASKS_OR_ALLOWS -> "Asks or runs, as the hook says.";
            case ALLOWED -> "Runs.";
            case ANYTHING_ELSE ->
                "Asks. Denied in dontAsk, runs in bypassPermissions, and a model judges in auto and plan.";
        };
    }
}
