package dev.hookstudio.script.flow;

import dev.hookstudio.script.Reachability;
import org.jspecify.annotations.Nullable;

/**
 * A test that chooses between two branches.
 *
 * @param known its result, if that is the same on every run of the handler
 */
public record Condition(@Nullable Boolean known, Reachability ifTrue, Reachability ifFalse) {
    public static final Condition CHECK = new Condition(null, Reachability.ON_CHECK, Reachability.ON_CHECK);
    static final Condition INPUT = new Condition(null, Reachability.ON_INPUT, Reachability.ON_INPUT);
    /** A test that something exists or has succeeded. Its false branch is error handling. */
    public static final Condition PRESENCE = new Condition(null, Reachability.ON_CHECK, Reachability.ON_ERROR);

    public static Condition of(boolean result) {
        return new Condition(result, Reachability.ON_CHECK, Reachability.ON_CHECK);
    }

    public static Condition about(String text) {
        return TextGaps.hasInput(text) ? INPUT : CHECK;
    }

    public boolean is(boolean result) {
        return known != null && known == result;
    }

    public Condition negated() {
        return new Condition(known == null ? null : !known, /* ifTrue= */ ifFalse, /* ifFalse= */ ifTrue);
    }

    public Condition and(Condition other) {
        if (is(false) || other.is(true)) {
            return this;
        }
        return is(true) || other.is(false)
                ? other
                : new Condition(null, ifTrue.or(other.ifTrue), ifFalse.or(other.ifFalse));
    }

    public Condition or(Condition other) {
        return negated().and(other.negated()).negated();
    }
}
