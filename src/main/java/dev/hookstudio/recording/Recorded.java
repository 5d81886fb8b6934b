package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Fate;
import java.util.List;

/**
 * What a transcript says became of a tool call, or of a Stop.
 *
 * @param reason what Claude was told of a refusal; empty if there was none
 * @param answers what handlers answered, as the transcript has it
 */
public record Recorded(Course course, String reason, List<JsonNode> answers) {
    /** What happened, and who decided it. */
    public enum Course {
        RAN_UNASKED(Fate.RUNS, ""),
        /** Older releases do not record whether the user was asked first. */
        RAN(Fate.RUNS, ""),
        USER_AGREED(Fate.ASKS, "user"),
        USER_REFUSED(Fate.ASKS, "user"),
        DENIED_BY_HOOK(Fate.DENIED, "hook"),
        DENIED_BY_RULE(Fate.DENIED, "rule"),
        DENIED_BEFORE_HOOKS(Fate.DENIED, "rule"),
        DENIED_BY_MODE(Fate.DENIED, "mode"),
        DENIED(Fate.DENIED, ""),
        /** It was not carried out, and the row does not say why. */
        NOT_RUN(Fate.UNKNOWN, "");

        private final Fate fate;
        private final String by;

        Course(Fate fate, String by) {
            this.fate = fate;
            this.by = by;
        }

        public Fate fate() {
            return fate;
        }

        /** As JSON names it; empty if unknown. */
        public String by() {
            return by;
        }

        boolean ran() {
            return fate == Fate.RUNS || this == USER_AGREED;
        }
    }

    static final Recorded RAN = new Recorded(Course.RAN, "", List.of());

    public boolean blockedByHook() {
        return course == Course.DENIED_BY_HOOK;
    }

    Recorded with(List<JsonNode> others) {
        return new Recorded(course, reason, List.copyOf(others));
    }
}
