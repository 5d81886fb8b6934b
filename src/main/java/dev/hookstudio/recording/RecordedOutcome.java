package dev.hookstudio.recording;

import dev.hookstudio.model.CallVerdict;

/**
 * What a transcript says became of a tool call, a prompt or a Stop.
 *
 * @param reason what Claude was told of a refusal; empty if there was none
 * @param ruleSource where the rule stood that denied or asked, such as {@code localSettings}; empty if none is named
 */
public record RecordedOutcome(Disposition course, String reason, String ruleSource) {
    /** What happened, and who decided it. */
    public enum Disposition {
        RAN_UNASKED(CallVerdict.RUNS, ""),
        /** Older releases do not record whether the user was asked first. */
        RAN(CallVerdict.RUNS, ""),
        USER_AGREED(CallVerdict.ASKS, "user"),
        USER_REFUSED(CallVerdict.ASKS, "user"),
        DENIED_BY_HOOK(CallVerdict.DENIED, "hook"),
        DENIED_BY_RULE(CallVerdict.DENIED, "rule"),
        DENIED_BEFORE_HOOKS(CallVerdict.DENIED, "rule"),
        DENIED_BY_MODE(CallVerdict.DENIED, "mode"),
        DENIED(CallVerdict.DENIED, ""),
        /** It was not carried out, and the row does not say why. */
        NOT_RUN(CallVerdict.UNKNOWN, "");

        private final CallVerdict callVerdict;
        private final String by;

        Disposition(CallVerdict callVerdict, String by) {
            this.callVerdict = callVerdict;
            this.by = by;
        }

        public CallVerdict callVerdict() {
            return callVerdict;
        }

        /** As JSON names it; empty if unknown. */
        public String by() {
            return by;
        }

        public boolean ran() {
            return callVerdict == CallVerdict.RUNS || this == USER_AGREED;
        }
    }

    public static final RecordedOutcome RAN = new RecordedOutcome(Disposition.RAN, "", "");

    public static RecordedOutcome hookBlock(String reason) {
        return new RecordedOutcome(Disposition.DENIED_BY_HOOK, reason, "");
    }

    public boolean blockedByHook() {
        return course == Disposition.DENIED_BY_HOOK;
    }
}
