package dev.hookstudio.replay.compare;

import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.permission.Ruling;
import java.util.Optional;

/** Says in a few words who blocked an event, for lists. */
final class Blocker {
    private Blocker() {}

    /** Of a lost block it names the former blocker. Empty if neither version blocks. */
    static String of(ReplayStep step) {
        return phrase(step.trace())
                .or(() -> step.before().flatMap(Blocker::phrase).map(phrase -> "was " + phrase))
                .orElse("")
                .intern();
    }

    private static Optional<String> phrase(Trace trace) {
        if (!trace.isBlocked()) {
            return Optional.empty();
        }
        return trace.decidingRun()
                .map(run -> run.handler().name())
                .or(() -> trace.ruling().map(Blocker::name))
                .map(name -> (trace.ruling().isPresent() ? "denied by " : "blocked by ") + name);
    }

    private static String name(Ruling ruling) {
        PermissionRule rule = ruling.rule();
        return switch (ruling.by()) {
            case RULE -> rule == null ? "a rule" : rule.shown();
            case MODE -> "the mode " + ruling.mode().id();
            case HOOK -> "a hook";
            case BUILT_IN -> "Claude Code";
        };
    }
}
