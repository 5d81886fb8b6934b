package dev.hookstudio.replay.reuse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.Places;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The paths that handlers wrote in one session's sandbox. Later events see these writes, but the project's files do not
 * show them.
 */
final class SessionWrites {
    private static final int MAX_PATHS = 10_000;

    private final Set<Path> paths = new HashSet<>();
    private final Set<Path> folders = new HashSet<>();
    private boolean unknown;

    synchronized void add(Handler handler, Execution execution, VersionFiles version) {
        if (unknown || handler.type() != HandlerType.COMMAND || execution.ending() == Execution.Ending.FAILED) {
            return;
        }
        Execution.Evidence evidence = execution.evidence();
        Footprint footprint = evidence.footprint();
        if (footprint == null
                || footprint.lingers()
                || !evidence.watched()
                || execution.ending() != Execution.Ending.ANSWERED) {
            unknown = true;
            return;
        }
        // A file opened for both reading and writing is only listed as read, so add the changed files too.
        Places places = version.config().places();
        Stream.concat(
                        footprint.written().stream(),
                        evidence.changes().stream()
                                .map(change -> places.fromShown(change.path()).toString()))
                .forEach(path -> add(version.files().resolve(new PathLookup.PathQuery(path, false))));
        unknown = paths.size() > MAX_PATHS;
    }

    void add(Trace trace, VersionFiles version) {
        trace.allRuns().stream()
                .filter(run -> run.execution() != null)
                .forEach(run -> add(run.handler(), requireNonNull(run.execution()), version));
    }

    /** Whether any file may have been written, as when a handler was not watched or has left a process behind. */
    synchronized boolean mayBeAnywhere() {
        return unknown;
    }

    synchronized boolean affect(PathLookup.PathQuery query, List<PathState> states) {
        return states.stream().anyMatch(state -> paths.contains(state.path()))
                || (query.listed()
                        && !states.isEmpty()
                        && folders.contains(states.get(states.size() - 1).path()));
    }

    /** Links on the way count as written too, since the link itself may have been deleted or replaced. */
    private void add(List<PathState> states) {
        for (int i = 0; i < states.size(); i++) {
            PathState state = states.get(i);
            if (i == states.size() - 1 || state.type() != PathState.FOLDER) {
                paths.add(state.path());
                folders.add(requireNonNullElse(state.path().getParent(), state.path()));
            }
        }
    }
}
