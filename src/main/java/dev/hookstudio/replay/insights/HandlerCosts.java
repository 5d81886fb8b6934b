package dev.hookstudio.replay.insights;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one handler costs a session, in time and in Claude's context. */
public final class HandlerCosts {
    private final Map<String, Long> millisBySession = new HashMap<>();
    private final Map<String, List<String>> lastContext = new HashMap<>();
    private int repeats;
    private long repeatedChars;
    private int cuts;
    private int longestCut;

    void add(RecordedEvent entry, HandlerRun run, Reply reply) {
        if (!run.handler().isAsync()) {
            millisBySession.merge(entry.session(), run.millis(), Long::sum);
        }
        if (reply.cut() > 0) {
            cuts++;
            longestCut = Math.max(longestCut, reply.cut());
        }
        if (entry.event().name().equals("UserPromptSubmit")
                && !reply.context().isEmpty()
                && reply.context().equals(lastContext.put(entry.session(), reply.context()))) {
            repeats++;
            repeatedChars += reply.context().stream().mapToInt(String::length).sum();
        }
    }

    /** The handler's total time in each session that waited for it. */
    public Timings bySession() {
        var totals = new Timings();
        millisBySession.values().forEach(totals::add);
        return totals;
    }

    /** Empty if no session waited for it. */
    public Optional<String> time() {
        Timings totals = bySession();
        return totals.size() == 0
                ? Optional.empty()
                : Optional.of("median " + totals.percentile(50) + " ms, at most " + totals.percentile(100)
                        + " ms, over " + Words.count(totals.size(), "session"));
    }

    /** Warnings about repeated or truncated context, each with its remedy. */
    public List<String> contextWarnings() {
        List<String> warnings = new ArrayList<>();
        if (repeats > 0) {
            warnings.add("Added the same context again on " + Words.count(repeats, "prompt") + ", "
                    + Words.count(repeatedChars, "character") + " in all. On SessionStart it would be added once.");
        }
        if (cuts > 0) {
            warnings.add("Its text was cut " + Words.count(cuts, "time") + ", the longest of "
                    + Words.count(longestCut, "character")
                    + ". Over 10,000, Claude gets only the start and a file's path: shorten it.");
        }
        return warnings;
    }
}
