package dev.hookstudio.permission;

import dev.hookstudio.model.PermissionRule;
import org.jspecify.annotations.Nullable;

/** What step 7 makes of a call, or of a part of one: whether an allow rule, the mode or a built-in lets it run. */
record Allowance(
        Standing status, Ruling.Authority by, @Nullable PermissionRule rule, String why) {
    /** Weakest first: one part that is not allowed settles the whole, whatever is in doubt beside it. */
    enum Standing {
        ALLOWED,
        IN_DOUBT,
        NOT_ALLOWED
    }

    static Allowance by(PermissionRule rule) {
        return new Allowance(Standing.ALLOWED, Ruling.Authority.RULE, rule, "");
    }

    static Allowance free(String why) {
        return new Allowance(Standing.ALLOWED, Ruling.Authority.BUILT_IN, null, why);
    }

    static Allowance acceptedEdit() {
        return new Allowance(Standing.ALLOWED, Ruling.Authority.MODE, null, "it writes inside the working folders");
    }

    static Allowance doubt(String why) {
        return new Allowance(Standing.IN_DOUBT, Ruling.Authority.BUILT_IN, null, why);
    }

    static Allowance none(String why) {
        return new Allowance(Standing.NOT_ALLOWED, Ruling.Authority.MODE, null, why);
    }

    /** Of two parts that are allowed, the one that needed a rule or the mode says more. */
    Allowance and(Allowance other) {
        int order = other.status.compareTo(status);
        return order > 0 || (order == 0 && other.by.compareTo(by) < 0) ? other : this;
    }
}
