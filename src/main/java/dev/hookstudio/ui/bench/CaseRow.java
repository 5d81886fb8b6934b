package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.cases.CaseFile;
import dev.hookstudio.bench.cases.CaseResult;
import dev.hookstudio.bench.cases.SavedCase;
import dev.hookstudio.dispatch.Outcome;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Decision;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A case in the table, and its latest result.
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

    String wanted() {
        return saved().map(SavedCase::expect)
                .map(expect -> expect.json().has("outcome")
                        ? expect.json().path("outcome").asText()
                        : expect.decision().map(CaseRow::label).orElse("other"))
                .orElse("");
    }

    /** The actual result, comparable with {@link #wanted}: the call's outcome, or the hooks' decision alone. */
    String got() {
        if (trace == null) {
            return source.saved() == null ? "unreadable" : "";
        }
        if (trace.outcome().kind() == Outcome.Kind.UNKNOWN) {
            return "unknown";
        }
        boolean ofHooks = saved().map(SavedCase::expect)
                .filter(expect ->
                        !expect.json().has("outcome") && expect.decision().isPresent())
                .isPresent();
        return trace.ruling()
                .filter(ruling -> !ofHooks)
                .map(ruling -> Words.id(ruling.callVerdict()))
                .orElse(label(trace.decision()));
    }

    String by() {
        if (trace == null) {
            return "";
        }
        return trace.decidingRun()
                .map(run -> run.handler().name())
                .or(() -> trace.ruling().map(ruling -> switch (ruling.by()) {
                    case HOOK -> "a hook";
                    case RULE -> "a rule";
                    case MODE -> ruling.mode().id() + " mode";
                    case BUILT_IN -> "Claude Code";
                }))
                .orElse("nobody");
    }

    private static String label(Decision decision) {
        return decision == Decision.NONE ? "no say" : Words.id(decision);
    }
}
