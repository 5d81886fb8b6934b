package dev.hookstudio.replay;

import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows blocks through one session, to tell which recorded events would not have happened. */
final class Consequences {
    private static final Set<String> OUTSIDE_TURNS = Set.of("SessionStart", "SessionEnd", "PreCompact", "PostCompact");

    /** By id, and by tool and input for the events and logs that have no id. */
    private final Set<Object> calls = new HashSet<>();

    private final Set<String> agents = new HashSet<>();
    private final List<String> agentTypesDue = new ArrayList<>();
    private boolean turnOver;
    private String lastCallOfTurn = "";

    void nextTurn() {
        calls.clear();
        agentTypesDue.clear();
        turnOver = false;
        lastCallOfTurn = "";
    }

    /** Takes the session's next trace, and says whether its event was prevented. */
    boolean prevents(Trace trace, boolean midTurn) {
        HookEvent event = trace.event();
        String name = event.name();
        String id = event.callId();
        boolean before = name.equals("PreToolUse");
        if (name.equals("SubagentStart") && agentTypesDue.remove(event.agentType())) {
            agents.add(event.agentId());
        }
        if (before) {
            calls.remove(call(event));
        }
        boolean prevented = agents.contains(event.agentId())
                || (!before && calls.contains(id.isEmpty() ? call(event) : id))
                || (turnOver && !OUTSIDE_TURNS.contains(name) && (id.isEmpty() || !id.equals(lastCallOfTurn)));
        if (trace.stopsAction() && !event.tool().isEmpty()) {
            calls.addAll(List.of(id, call(event)));
            if (before && event.toolInput().has("subagent_type")) {
                agentTypesDue.add(event.toolInput().path("subagent_type").asText());
            }
        }
        if (!turnOver && !midTurn && (trace.halts() || (trace.stopsAction() && name.startsWith("UserPrompt")))) {
            turnOver = true;
            // A halt on PreToolUse lets the tool run first.
            lastCallOfTurn = before ? id : "";
        }
        return prevented;
    }

    private static Object call(HookEvent event) {
        return List.of(event.tool(), event.toolInput());
    }
}
