package dev.hookstudio.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that dispatching needs to know of the layers.
 *
 * @param handlers every handler, active or not
 * @param allowedUrls null if no layer limits HTTP handlers
 * @param allowedEnvVars null if no layer limits their headers
 */
public record EffectiveConfig(
        Places places,
        List<Handler> handlers,
        Map<String, String> env,
        @Nullable List<String> allowedUrls,
        @Nullable List<String> allowedEnvVars) {
    public List<Handler> on(String event) {
        return handlers.stream()
                .filter(handler -> handler.firesOn().equals(event))
                .toList();
    }

    /** The events that have handlers, in the catalogue's order, with unknown ones last. */
    public List<String> events() {
        return Stream.concat(Catalogue.names().stream(), handlers.stream().map(Handler::firesOn))
                .distinct()
                .filter(event -> !on(event).isEmpty())
                .toList();
    }
}
