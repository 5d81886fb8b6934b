package dev.hookstudio.replay;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.replay.compare.HooksVersion;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.StepRow;
import dev.hookstudio.replay.reuse.ResultReuse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Selects the events for {@code --only} with a match-only pass. Selected steps keep their turn numbers from the whole
 * session.
 */
final class EventPicker {
    private record PromptedTurn(int number, String prompt) {}

    private final Filter query;
    private final Replay matching;
    private final ResultReuse reuse;
    private final boolean skillsMatter;
    private final Map<String, SessionReplay> sessions = new HashMap<>();
    private final Map<Integer, PromptedTurn> picked = new HashMap<>();

    EventPicker(Filter query, Replay matching) {
        this.query = query;
        this.matching = matching;
        this.reuse = matching.reuse(ResultReuse.EarlierReplay.NONE);
        this.skillsMatter = matching.versions().stream()
                .anyMatch(version -> !version.config()
                        .effective()
                        .permissions()
                        .privilegedSkills()
                        .isEmpty());
    }

    /**
     * Whether to dispatch the event. One that changes which skills' hooks or tools apply is dispatched even if not selected.
     */
    boolean needs(int number, RecordedEvent entry) throws InterruptedException {
        ReplayStep step = sessions.computeIfAbsent(entry.session(), id -> new SessionReplay(matching, reuse))
                .play(number, entry);
        if (entry.endsSession()) {
            sessions.remove(entry.session());
        }
        if (query.test(StepRow.of(step, mayReach(step)))) {
            picked.put(number, new PromptedTurn(step.turn(), step.prompt()));
            return true;
        }
        Session session = step.current().session();
        Session next = session.after(step.trace(), entry.midTurn());
        return skillsMatter
                && !(next.skills().equals(session.skills()) && next.turn().equals(session.turn()));
    }

    boolean picked(int number) {
        return picked.containsKey(number);
    }

    /** The step with its original turn; empty if the query did not select it. */
    Optional<ReplayStep> shown(ReplayStep step) {
        return Optional.ofNullable(picked.remove(step.number())).map(turn -> step.inTurn(turn.number(), turn.prompt()));
    }

    /** Includes PermissionRequest handlers, since any call may lead to a request until its hooks have answered. */
    private List<Handler> mayReach(ReplayStep step) throws InterruptedException {
        List<Handler> handlers = new ArrayList<>(step.reached());
        if (step.event().name().equals("PreToolUse") && !handlers.isEmpty()) {
            HookEvent request = step.event().with("hook_event_name", "PermissionRequest");
            for (HooksVersion version : matching.versions()) {
                version.dispatch(request, step.current().session(), HandlerRunner.MATCH_ONLY)
                        .chosen()
                        .forEach(run -> handlers.add(run.handler()));
            }
        }
        return handlers;
    }
}
