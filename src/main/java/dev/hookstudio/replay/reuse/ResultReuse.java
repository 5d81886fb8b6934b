package dev.hookstudio.replay.reuse;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Trace;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Skips a handler's run if its result is known: from an earlier replay, or from the older version in this one. */
public final class ResultReuse {
    /**
     * A complete replay that ran handlers in the same way.
     *
     * @param snapshots one for each version, in the order of the traces
     */
    public record EarlierReplay(List<DependencySnapshot> snapshots, TraceLookup traces) {
        public static final EarlierReplay NONE = new EarlierReplay(List.of(), number -> List.of());
    }

    /** Finds each version's trace of an event; none if the replay did not have that event. */
    public interface TraceLookup {
        List<Trace> of(int number) throws InterruptedException;
    }

    /** A version's files, and what it can reuse from each version of the earlier replay. */
    private record VersionSources(VersionFiles files, List<ReusableResults> earlier) {}

    private final EarlierReplay earlier;
    private final IdentityHashMap<Configuration, VersionSources> versions = new IdentityHashMap<>();
    private final @Nullable ReusableResults fromOlder;

    public ResultReuse(Configuration current, @Nullable Configuration older, EarlierReplay earlier) {
        this.earlier = earlier;
        VersionFiles now = add(current);
        VersionFiles then = older == null ? null : add(older);
        this.fromOlder = then == null
                ? null
                : new ReusableResults(then, query -> Optional.of(then.files().resolve(query)), now);
    }

    private VersionFiles add(Configuration config) {
        var files = new VersionFiles(config);
        versions.put(
                config,
                new VersionSources(
                        files,
                        earlier.snapshots().stream()
                                .map(snapshot -> snapshot.resultsFor(files))
                                .toList()));
        return files;
    }

    public SessionReuse newSession() {
        return new SessionReuse();
    }

    /** Reuse within one session, where a handler's writes can invalidate later results. */
    public final class SessionReuse {
        private final SessionWrites writes = new SessionWrites();

        /**
         * A runner for one event, which calls the real one only for results that are not known.
         *
         * @param olderTrace what the older version has just done with this event
         * @param onReused called for each result that is taken from the earlier replay
         */
        public HandlerRunner runner(
                HandlerRunner real, Configuration config, int number, @Nullable Trace olderTrace, Runnable onReused)
                throws InterruptedException {
            VersionSources version = requireNonNull(versions.get(config));
            List<Trace> earlierTraces =
                    writes.mayBeAnywhere() ? List.of() : earlier.traces().of(number);
            return invocation -> {
                Optional<Execution> known = fromEarlier(version, earlierTraces, invocation);
                if (known.isPresent()) {
                    onReused.run();
                } else if (olderTrace != null) {
                    known = requireNonNull(fromOlder).find(olderTrace, invocation, List.of(writes));
                }
                if (known.isPresent()) {
                    return known.get();
                }
                Execution execution = real.run(invocation);
                writes.add(invocation.handler(), execution, version.files());
                return execution;
            };
        }

        /** Tries both earlier versions, because what was current then is often the older version now. */
        private Optional<Execution> fromEarlier(VersionSources version, List<Trace> traces, Invocation invocation) {
            for (int i = 0; i < traces.size(); i++) {
                Trace trace = traces.get(i);
                SessionWrites earlierWrites =
                        earlier.snapshots().get(i).writesIn(trace.event().session());
                Optional<Execution> result =
                        version.earlier().get(i).find(trace, invocation, List.of(writes, earlierWrites));
                if (result.isPresent()) {
                    return result;
                }
            }
            return Optional.empty();
        }
    }
}
