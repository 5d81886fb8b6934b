package dev.hookstudio.config.draft;

import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.text.InputException;
import java.util.List;
import java.util.function.Consumer;

/** Lists parked handlers for display. */
public final class ParkedHandlers {
    private ParkedHandlers() {}

    /** An unreadable store gives a warning and an empty list. */
    public static List<Parking.Parked> in(Configuration config, Consumer<String> warn) {
        try {
            return new Parking(config.places(), StudioHome.under(config.places().home())).list(config);
        } catch (InputException e) {
            warn.accept("Switched-off handlers are not shown: " + e.getMessage());
            return List.of();
        }
    }
}
