package dev.hookstudio.replay;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.Configuration;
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

/** What one version's handlers asked of the files during a replay, kept with the answers so that a later replay can tell what has changed. */
final class Footprints {
    /** A run that asked something beyond these is not reused. */
    private static final int MAX_QUESTIONS = 20_000;

    private final Instant start = Instant.now();
    private final VersionFiles side;
    private final Set<FileState.Question> asked = new HashSet<>();
    private final Map<FileState.Question, List<Sight>> answers = new HashMap<>();
    private final Map<String, Writes> writes = new HashMap<>();

    Footprints(Configuration config) {
        this.side = new VersionFiles(config);
    }

    void add(String session, Trace trace) {
        writes.computeIfAbsent(session, id -> new Writes()).add(trace, side);
        for (HandlerRun run : trace.allRuns()) {
            Footprint footprint =
                    run.execution() == null ? null : run.execution().evidence().footprint();
            if (footprint != null) {
                side.questions()
                        .of(footprint, trace.event())
                        .takeWhile(question -> asked.size() < MAX_QUESTIONS)
                        .forEach(asked::add);
            }
        }
    }

    /** Keeps the answers that held for the whole replay. The files that an event points at are made anew for each. */
    void finish() {
        var files = new FileState(side.config());
        asked.stream()
                .filter(question -> !question.path().startsWith(HandlerRunner.Stage.EXTRAS.toString())
                        && files.hasHeld(question, start))
                .forEach(question -> answers.put(question, files.answer(question)));
        asked.clear();
    }

    Lender lenderTo(VersionFiles borrower) {
        return new Lender(side, question -> Optional.ofNullable(answers.get(question)), borrower);
    }

    Writes writesIn(String session) {
        return requireNonNull(writes.get(session));
    }
}
