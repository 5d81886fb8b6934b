package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseResult;
import dev.hookstudio.bench.cases.Expectation;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A case in the list, and its latest result.
 *
 * @param trace null if it has not run as it is now
 * @param stale whether hooks or rules have changed since
 */
record CaseRow(CaseFile source, @Nullable Trace trace, boolean stale) {
    Path file() {
        return source.file();
    }

    Optional<SavedCase> saved() {
        return source.readable();
    }

    Optional<Trace> freshTrace() {
        return Optional.ofNullable(trace).filter(known -> !stale);
    }

    CaseResult result() {
        return CaseResult.of(source, trace);
    }

    /** A case that cannot be read has failed without running. */
    boolean isJudged() {
        return trace != null || source.saved() == null;
    }

    /** Such as "denied by guard.sh", or "expected denied, actual asks". */
    String describe() {
        if (source.saved() == null) {
            return "cannot be read";
        }
        Expectation expect = source.saved().expect();
        String outcome = expect.json().path("outcome").asText();
        String event = source.saved().trial().event().name();
        if (trace == null) {
            return outcome.isEmpty()
                    ? expect.decision()
                            .map(one -> "expected " + OutcomeText.word(one, event))
                            .orElse("not run")
                    : "expected " + Expectation.word(outcome);
        }
        if (!result().passed()) {
            return trace.incomplete() ? "incomplete" : result().reasons().get(0);
        }
        String actual = trace.ruling()
                .map(ruling -> Words.id(ruling.callVerdict()))
                .orElse(OutcomeText.word(trace.decision(), event));
        return trace.isBlocked() ? actual + " by " + OutcomeText.decider(trace) : actual;
    }
}
