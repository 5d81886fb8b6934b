package dev.hookstudio.verify;

import dev.hookstudio.model.CallVerdict;

/**
 * Claude Code's verdict on a call, by rules and mode alone.
 *
 * @param why for an unknown verdict, the cause; otherwise empty
 */
public record ClientAnswer(CallVerdict verdict, String why) {
    static ClientAnswer none(String why) {
        return new ClientAnswer(CallVerdict.UNKNOWN, why);
    }
}
