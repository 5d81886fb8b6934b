package dev.hookstudio.dispatch;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Layer;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** What a session remembers between events: the skills that were invoked, and their {@code once} handlers that have run. */
public record Session(Set<String> skills, Set<Handler> spent) {
    public static final Session NEW = new Session(Set.of(), Set.of());

    public static Session withSkills(Collection<String> skills) {
        return new Session(Set.copyOf(skills), Set.of());
    }

    public Session after(Trace trace) {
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
        return new Session(active, done);
    }
}
