package dev.hookstudio.model;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A list that limits HTTP handlers, merged over all layers.
 *
 * @param entries null if no layer has the list
 * @param managed whether the Managed layer has the list. Only then does it apply to Managed handlers
 */
public record AllowList(@Nullable List<String> entries, boolean managed) {
    public static final AllowList NONE = new AllowList(null, false);

    /** True if the list does not apply to the handler, or an entry passes the test. */
    public boolean permits(Handler handler, Predicate<String> entry) {
        return entries == null
                || (handler.layer() == Layer.MANAGED && !managed)
                || entries.stream().anyMatch(entry);
    }
}
