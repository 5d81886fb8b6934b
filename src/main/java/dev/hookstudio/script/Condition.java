package dev.hookstudio.script;

import org.jspecify.annotations.Nullable;

/**
 * A test that chooses between two branches.
 *
 * @param known its result, if that is the same on every run of the handler
 */
record Condition(@Nullable Boolean known, Reach ifTrue, Reach ifFalse) {
    static final Condition CHECK = new Condition(null, Reach.ON_CHECK, Reach.ON_CHECK);
    static final Condition INPUT = new Condition(null, Reach.ON_INPUT, Reach.ON_INPUT);
    /** A test that something exists or has succeeded. Its false branch is error handling. */
    static final Condition PRESENCE = new Condition(null, Reach.ON_CHECK, Reach.ON_TROUBLE);

    static Condition of(boolean result) {
        return new Condition(result, Reach.ON_CHECK, Reach.ON_CHECK);
    }

    static Condition about(String text) {
        return TextGaps.hasInput(text) ? INPUT : CHECK;
    }

    boolean is(boolean result) {
        return known != null && known == result;
    }

    Condition negated() {
        return new Condition(known == null ? null : !known, /* ifTrue= */ ifFalse, /* ifFalse= */ ifTrue);
    }

    Condition and(Condition other) {
        if (is(false) || other.is(true)) {
            return this;
        }
        return is(true) || other.is(false)
                ? other
                : new Condition(null, ifTrue.or(other.ifTrue), ifFalse.or(other.ifFalse));
    }

    Condition or(Condition other) {
        return negated().and(other.negated()).negated();
    }
}
