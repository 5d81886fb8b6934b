package dev.hookstudio.config;

import dev.hookstudio.text.InputException;
import java.util.List;
import java.util.function.Consumer;

/** The handlers that were switched off in the studio, for those who only show them. */
public final class SwitchedOff {
    private SwitchedOff() {}

    /** A store that cannot be read is named in a warning. */
    public static List<Parking.Parked> in(Configuration config, Consumer<String> warn) {
        try {
            return new Parking(config.places(), StudioHome.under(config.places().home())).list(config);
        } catch (InputException e) {
            warn.accept("Switched-off handlers are not shown: " + e.getMessage());
            return List.of();
        }
    }
}
