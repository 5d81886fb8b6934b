package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Decision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one handler's answer does.
 *
 * @param effect the same in a few words, for a table
 * @param remark why the effect is not what the output suggests, without a full stop; mostly empty
 * @param reason the reason for its decision, or its feedback
 * @param context what goes to Claude besides
 * @param cut the length of its context, if that was too long for Claude to be given whole; else 0
 * @param later what a background handler tells Claude on a later turn
 */
public record Reply(
        Result result,
        String effect,
        String remark,
        Decision decision,
        String reason,
        boolean halts,
        List<String> context,
        int cut,
        List<String> toUser,
        List<String> later,
        @Nullable JsonNode updatedInput,
        Stdout stdout) {
    public static final String NO_EFFECT = "no decision";

    /** Claude Code reports an ERROR and then goes on. */
    public enum Result {
        OK,
        BLOCKING,
        TIMEOUT,
        ERROR
    }

    public boolean failed() {
        return result == Result.ERROR || result == Result.TIMEOUT;
    }
}
