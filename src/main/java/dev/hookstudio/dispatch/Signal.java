package dev.hookstudio.dispatch;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Decision;

/** How an outcome or one handler's answer stands out. The window and the guide each have one colour for each. */
public enum Signal {
    BLOCK,
    ASK,
    ALLOW,
    ERROR,
    UNKNOWN,
    NONE;

    public static Signal of(CallVerdict callVerdict) {
        return switch (callVerdict) {
            case DENIED -> BLOCK;
            case ASKS -> ASK;
            case RUNS -> ALLOW;
            case UNKNOWN -> UNKNOWN;
        };
    }

    public static Signal of(Decision decision) {
        return switch (decision) {
            case BLOCK -> BLOCK;
            case ASK, DEFER -> ASK;
            case ALLOW -> ALLOW;
            case NONE -> NONE;
        };
    }
}
