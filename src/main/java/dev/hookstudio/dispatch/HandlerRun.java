package dev.hookstudio.dispatch;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One handler in a trace.
 *
 * @param choice why the event chose it or did not, as a sentence without its full stop
 * @param execution null if it was not chosen
 * @param reply null unless it ran
 */
public record HandlerRun(
        Handler handler,
        Status status,
        String choice,
        @Nullable Execution execution,
        @Nullable Reply reply) {
    /** An unanswered handler needs a model, a server, a network or a sandbox that it was not given. */
    public enum Status {
        RAN,
        SKIPPED,
        UNANSWERED
    }

    /** Why it ran or did not, and why its effect surprises if it does, without a final full stop. */
    public String why() {
        if (reply != null && !reply.remark().isEmpty()) {
            return choice + ". " + reply.remark();
        }
        return status == Status.UNANSWERED && execution != null ? choice + ". " + execution.note() : choice;
    }

    /** Whether the event chose it, answered or not. */
    public boolean isChosen() {
        return status != Status.SKIPPED;
    }

    public long millis() {
        return execution == null ? 0 : execution.millis();
    }

    public Decision decision() {
        return reply == null ? Decision.NONE : reply.decision();
    }

    public boolean failed() {
        return reply != null && reply.failed();
    }

    public String effect() {
        return reply == null ? Words.id(status) : reply.effect();
    }

    public Signal signal() {
        return status == Status.UNANSWERED
                        || !missed().isEmpty()
                        || !programsNotFound().isEmpty()
                ? Signal.UNKNOWN
                : failed() && decision() == Decision.NONE ? Signal.ERROR : Signal.of(decision());
    }

    /** What the sandbox kept from it. With any of that, its answer may not be the real one. */
    public List<Withheld> missed() {
        return execution == null ? List.of() : execution.evidence().missed();
    }

    boolean canDecide() {
        return !handler.isAsync() && isHeeded();
    }

    private boolean isHeeded() {
        return Catalogue.find(handler.firesOn()).filter(EventSpec::heedsReplies).isPresent();
    }

    /** Empty if its reply counts for nothing, or if the sandbox kept something from it, which is the likelier cause. */
    List<String> programsNotFound() {
        return execution == null || reply == null || !missed().isEmpty() || !isHeeded()
                ? List.of()
                : MissingPrograms.in(execution.stderr());
    }

    public Optional<Integer> exitCode() {
        return Optional.ofNullable(execution).map(Execution::exitCode);
    }

    public boolean exitedWith(int code) {
        return exitCode().equals(Optional.of(code));
    }
}
