package dev.hookstudio.dispatch;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** What a session remembers between events: the skills that were invoked, and their {@code once} handlers that have run. */
public record Session(Set<String> skills, Set<Handler> spent, TurnSkills turn) {
    public static final Session NEW = withSkills(Set.of());

    /** As if the skills had just been invoked. */
    public static Session withSkills(Collection<String> skills) {
        Set<String> names = Set.copyOf(skills);
        return new Session(names, Set.of(), new TurnSkills(names, names));
    }

    /**
     * The session once an event has been dispatched.
     *
     * @param midTurn whether the event is a prompt that was typed while Claude worked, which ends no turn
     */
    public Session after(Trace trace, boolean midTurn) {
        HookEvent event = trace.event();
        String invoked = event.name().equals("UserPromptExpansion")
                ? event.text("command_name")
                : event.name().equals("PreToolUse") && event.tool().equals("Skill")
                        ? event.toolInput().path("skill").asText()
                        : "";
        if (skills.isEmpty() && invoked.isEmpty()) {
            return this;
        }
        Set<String> active = new HashSet<>(skills);
        if (!invoked.isEmpty() && !trace.stopsAction()) {
            active.add(invoked);
        }
        Set<Handler> done = new HashSet<>(spent);
        trace.chosen().stream()
                .map(HandlerRun::handler)
                .filter(handler -> handler.layer() == Layer.SKILL && handler.flag("once"))
                .forEach(done::add);
        return new Session(active, done, midTurn ? turn : turn.after(trace, trace.stopsAction() ? "" : invoked));
    }
}
