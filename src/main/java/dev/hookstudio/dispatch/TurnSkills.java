package dev.hookstudio.dispatch;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The skills that were invoked since the last prompt, whose {@code allowed-tools} therefore hold.
 *
 * @param certain those that are known to have been let through
 * @param possible also those that the user was asked about, with no sign of the answer so far
 */
public record TurnSkills(Set<String> certain, Set<String> possible) {
    /** @param invoked the skill that the event invokes, unless that is stopped; else empty */
    TurnSkills after(Trace trace, String invoked) {
        HookEvent event = trace.event();
        if (!invoked.isEmpty()) {
            boolean runs = trace.ruling()
                    .filter(ruling -> ruling.callVerdict() != CallVerdict.RUNS)
                    .isEmpty();
            return new TurnSkills(runs ? with(certain, invoked) : certain, with(possible, invoked));
        } else if (event.name().equals("UserPromptSubmit")) {
            // A typed /name is expanded before its own prompt is submitted.
            Set<String> typed = certain.stream()
                    .filter(name -> event.text("prompt").split("\\s", 2)[0].equals("/" + name))
                    .collect(Collectors.toSet());
            return new TurnSkills(typed, typed);
        }
        String skill = event.toolInput().path("skill").asText();
        return event.name().equals("PostToolUse") && event.tool().equals("Skill") && possible.contains(skill)
                ? new TurnSkills(with(certain, skill), possible)
                : this;
    }

    private static Set<String> with(Set<String> names, String name) {
        Set<String> more = new HashSet<>(names);
        more.add(name);
        return more;
    }
}
