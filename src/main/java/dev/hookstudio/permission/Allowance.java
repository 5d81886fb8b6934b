package dev.hookstudio.permission;

import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Whether an allow rule, the mode or a built-in list lets a call, or a part of it, run. See {@link OrderStep#ALLOWED}.
 */
record Allowance(
        Standing status, Ruling.Authority by, @Nullable PermissionRule rule, String why) {
    static final Allowance ONLY_READS = free("it only reads");
    private static final int MAX_QUOTE_LENGTH = 60;

    /** When parts are combined, the later constant wins. */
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

    /** The strictest of the parts' allowances. */
    static <T> Allowance ofAll(List<T> parts, Function<T, Allowance> judge) {
        Allowance all = ONLY_READS;
        for (T part : parts) {
            all = all.and(judge.apply(part));
        }
        return all;
    }

    /** A part of a line, as an explanation shows it. */
    static String quote(String text) {
        return "`" + Words.brief(text, MAX_QUOTE_LENGTH) + "`";
    }

    boolean allows() {
        return status == Standing.ALLOWED;
    }

    /**
     * Keeps the stricter status. On a tie it prefers a rule or the mode to a built-in, as the more useful explanation.
     */
    Allowance and(Allowance other) {
        int order = other.status.compareTo(status);
        return order > 0 || (order == 0 && other.by.compareTo(by) < 0) ? other : this;
    }
}
