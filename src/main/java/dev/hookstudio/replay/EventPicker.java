package dev.hookstudio.replay;

import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import dev.hookstudio.recording.RecordedEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Picks the events that a query asks for, by matching them first. Their steps keep the turns of the whole session. */
final class EventPicker {
    private record PromptedTurn(int number, String prompt) {}

    private final Filter query;
    private final Replay matching;
    private final Reuse reuse;

    private final boolean hasSkillHooks;
    private final Map<String, SessionReplay> sessions = new HashMap<>();
    private final Map<Integer, PromptedTurn> picked = new HashMap<>();

    EventPicker(Filter query, Replay matching) {
        this.query = query;
        this.matching = matching;
        this.reuse = matching.reuse(Reuse.EarlierReplay.NONE);

        this.hasSkillHooks = matching.versions().stream()
                .flatMap(version -> version.config.handlers().stream())
                .anyMatch(handler -> handler.layer() == Layer.SKILL);
    }

    /** Whether an event has to be dispatched. One that invokes a skill has to be, or the skill's hooks would be missed. */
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
        return hasSkillHooks && !session.after(step.trace()).skills().equals(session.skills());
    }

    boolean picked(int number) {
        return picked.containsKey(number);
    }

    /** The step as it is shown; empty unless the query asked for it. */
    Optional<ReplayStep> shown(ReplayStep step) {
        return Optional.ofNullable(picked.remove(step.number())).map(turn -> step.inTurn(turn.number(), turn.prompt()));
    }

    /** Until its hooks have answered, any call may lead to a permission request. */
    private List<Handler> mayReach(ReplayStep step) throws InterruptedException {
        List<Handler> handlers = new ArrayList<>(step.reached());
        if (step.event().name().equals("PreToolUse") && !handlers.isEmpty()) {
            HookEvent request = step.event().with("hook_event_name", "PermissionRequest");
            for (Version version : matching.versions()) {
                version.dispatcher
                        .dispatch(request, step.current().session(), HandlerRunner.MATCH_ONLY)
                        .chosen()
                        .forEach(run -> handlers.add(run.handler()));
            }
        }
        return handlers;
    }
}
