package dev.hookstudio.replay;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.Configuration;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.dispatch.Dispatcher;
import dev.hookstudio.model.Handler;
import java.util.IdentityHashMap;

/** One version of the project's hooks and scripts. */
final class Version {
    final Configuration config;
    final Dispatcher dispatcher;
    private final IdentityHashMap<Handler, Integer> indexes = new IdentityHashMap<>();

    Version(Configuration config) {
        this.config = config;
        this.dispatcher = new Dispatcher(config.effective(), new RealPaths());
        config.handlers().forEach(handler -> indexes.put(handler, indexes.size()));
    }

    /** The handler's position among this version's handlers. */
    int indexOf(Handler handler) {
        return requireNonNull(indexes.get(handler));
    }
}
