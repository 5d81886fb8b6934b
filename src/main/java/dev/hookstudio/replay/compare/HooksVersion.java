package dev.hookstudio.replay.compare;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Dispatcher;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import java.util.IdentityHashMap;

/** One version of the project's hooks and scripts. */
public final class HooksVersion {
    private final Configuration config;
    private final Dispatcher dispatcher;
    private final IdentityHashMap<Handler, Integer> indexes = new IdentityHashMap<>();

    public HooksVersion(Configuration config) {
        this.config = config;
        this.dispatcher = new Dispatcher(config.effective(), new RealPaths());
        config.handlers().forEach(handler -> indexes.put(handler, indexes.size()));
    }

    public Configuration config() {
        return config;
    }

    public Trace dispatch(HookEvent event, Session session, HandlerRunner runner) throws InterruptedException {
        return dispatcher.dispatch(event, session, runner);
    }

    /** The handler's position among this version's handlers. */
    public int indexOf(Handler handler) {
        return requireNonNull(indexes.get(handler));
    }
}
