package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec.Trait;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that happened to one event. The bench, replay, the command line and the guide all show this.
 *
 * @param later what background handlers tell Claude on a later turn
 * @param decider the handler whose answer counts; null if none decided anything
 */
public record Trace(
        HookEvent event,
        List<HandlerRun> runs,
        Decision decision,
        boolean halts,
        List<String> toClaude,
        List<String> toUser,
        List<String> later,
        @Nullable JsonNode updatedInput,
        @Nullable HandlerRun decider) {

    /** The handlers that were not skipped. */
    public List<HandlerRun> chosen() {
        return runs.stream()
                .filter(run -> run.status() != HandlerRun.Status.SKIPPED)
                .toList();
    }

    /** Whether a handler that could change the result gave no answer. */
    public boolean incomplete() {
        return runs.stream().anyMatch(run -> run.status() == HandlerRun.Status.UNANSWERED);
    }

    public boolean hasError() {
        return runs.stream().anyMatch(HandlerRun::failed);
    }

    public boolean keepsWorking() {
        return decision == Decision.BLOCK && is(Trait.KEEPS_WORKING);
    }

    /** Whether what the event announces does not happen. */
    public boolean stopsAction() {
        return decision == Decision.BLOCK || decision == Decision.DEFER || (halts && is(Trait.DROPS_PROMPT));
    }

    /** How long Claude Code waits: for the slowest handler that is not in the background. */
    public long millis() {
        long longest = 0;
        for (HandlerRun run : runs) {
            if (run.millis() > longest && !run.handler().isAsync()) {
                longest = run.millis();
            }
        }
        return longest;
    }

    public String reason() {
        return decider == null || decider.reply() == null ? "" : decider.reply().reason();
    }

    /** The result in one sentence. */
    public String verdict() {
        List<HandlerRun> open = runs.stream()
                .filter(run -> run.status() == HandlerRun.Status.UNANSWERED)
                .toList();
        if (open.isEmpty()) {
            return outcome();
        }
        String missing = (open.size() == 1 ? open.get(0).handler().title() : Words.count(open.size(), "handler"))
                + " gave no answer";
        return decider == null ? "Unknown: " + missing + "." : outcome() + " Incomplete: " + missing + ".";
    }

    private String outcome() {
        if (Catalogue.find(event.name()).isEmpty()) {
            return "\"" + event.name() + "\" is not an event of Claude Code " + Catalogue.release()
                    + ", so nothing runs.";
        }
        if (decider == null) {
            List<HandlerRun> failed = runs.stream().filter(HandlerRun::failed).toList();
            if (!failed.isEmpty()) {
                return failed.get(0).handler().title() + " failed, and Claude Code goes on.";
            }
            return chosen().isEmpty()
                    ? "No handler runs."
                    : "No decision from " + Words.count(chosen().size(), "handler") + ": Claude Code goes on as usual.";
        }
        String who = decider.handler().title();
        return switch (decision) {
            case BLOCK ->
                keepsWorking()
                        ? who + " keeps Claude working."
                        : "Blocked by " + who + (halts ? ", and the turn ends." : ".");
            case DEFER -> "Deferred by " + who + ".";
            case ASK -> who + " has the user asked.";
            case ALLOW -> "Allowed by " + who + ", without asking the user" + (halts ? "; then the turn ends." : ".");
            case NONE ->
                halts
                        ? who + " ends the turn"
                                + (event.name().equals("PreToolUse") ? ", but the tool runs first." : ".")
                        : updatedInput != null ? who + " rewrites the input." : who + " gives Claude feedback.";
        };
    }

    private boolean is(Trait trait) {
        return Catalogue.find(event.name()).filter(spec -> spec.has(trait)).isPresent();
    }
}
