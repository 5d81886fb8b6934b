package dev.hookstudio.replay.reuse;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Trace;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The state of every path that one version's handlers depended on, so that a later replay can tell what has changed.
 */
public final class DependencySnapshot {
    /** Past this limit paths are not recorded, and runs that depend on them are not reused. */
    private static final int MAX_PATHS = 20_000;

    private final Instant start = Instant.now();
    private final VersionFiles version;
    private final Set<PathLookup.PathQuery> accessed = new HashSet<>();
    private final Map<PathLookup.PathQuery, List<PathState>> states = new HashMap<>();
    private final Map<String, SessionWrites> writes = new HashMap<>();

    public DependencySnapshot(Configuration config) {
        this.version = new VersionFiles(config);
    }

    public void add(String session, Trace trace) {
        writes.computeIfAbsent(session, id -> new SessionWrites()).add(trace, version);
        for (HandlerRun run : trace.allRuns()) {
            Footprint footprint =
                    run.execution() == null ? null : run.execution().evidence().footprint();
            if (footprint != null) {
                version.dependencies()
                        .of(footprint, trace.event())
                        .takeWhile(query -> accessed.size() < MAX_PATHS)
                        .forEach(accessed::add);
            }
        }
    }

    /**
     * Records the paths that did not change during the replay. It leaves out the transcript copies, which differ for
     * each event.
     */
    public void finish() {
        var files = new PathLookup(version.config());
        accessed.stream()
                .filter(query -> !query.path().startsWith(HandlerRunner.Stage.EXTRAS.toString())
                        && files.isUnchangedSince(query, start))
                .forEach(query -> states.put(query, files.resolve(query)));
        accessed.clear();
    }

    ReusableResults resultsFor(VersionFiles target) {
        return new ReusableResults(version, query -> Optional.ofNullable(states.get(query)), target);
    }

    SessionWrites writesIn(String session) {
        return requireNonNull(writes.get(session));
    }
}
