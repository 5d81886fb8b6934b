package dev.hookstudio.replay;

import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.HookEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows blocks through one session, to tell which recorded events would not have happened. */
final class PreventedEvents {
    private static final Set<String> OUTSIDE_TURNS = Set.of("SessionStart", "SessionEnd", "PreCompact", "PostCompact");

    /** Blocked calls, both by id and by tool and input, since some events and logs have no id. */
    private final Set<Object> blockedCalls = new HashSet<>();

    private final Set<String> preventedAgents = new HashSet<>();
    private final List<String> blockedAgentTypes = new ArrayList<>();
    private boolean turnOver;
    private String lastCallOfTurn = "";

    void nextTurn() {
        blockedCalls.clear();
        blockedAgentTypes.clear();
        turnOver = false;
        lastCallOfTurn = "";
    }

    /**
     * Call with each trace of the session in order. Returns whether an earlier block would have prevented its event.
     */
    boolean isPrevented(Trace trace, boolean midTurn) {
        HookEvent event = trace.event();
        String name = event.name();
        String id = event.callId();
        boolean before = name.equals("PreToolUse");
        if (name.equals("SubagentStart") && blockedAgentTypes.remove(event.agentType())) {
            preventedAgents.add(event.agentId());
        }
        if (before) {
            blockedCalls.remove(call(event));
        }
        boolean prevented = preventedAgents.contains(event.agentId())
                || (!before && blockedCalls.contains(id.isEmpty() ? call(event) : id))
                || (turnOver && !OUTSIDE_TURNS.contains(name) && (id.isEmpty() || !id.equals(lastCallOfTurn)));
        if (trace.stopsAction() && !event.tool().isEmpty()) {
            blockedCalls.addAll(List.of(id, call(event)));
            if (before && event.toolInput().has("subagent_type")) {
                blockedAgentTypes.add(event.toolInput().path("subagent_type").asText());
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
