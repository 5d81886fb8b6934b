package dev.hookstudio.lint.checks;

import dev.hookstudio.model.RuleList;
import java.util.Optional;

/** Sentences that several checks use. */
public final class Messages {

    public static final String HOOKS_START = "Hooks that were ignored start to run, and may block.";
    public static final String SCRIPT_STARTS = "The script starts to run, and may block.";

    private Messages() {}

    public static String didYouMean(Optional<String> name) {
        return name.map(meant -> " Did you mean " + meant + "?").orElse("");
    }

    /** The effect of removing a rule that no other covers. */
    public static String withoutRule(RuleList list) {
        return list == RuleList.ALLOW ? "Such a call may ask again." : "Such a call may run.";
    }
}
