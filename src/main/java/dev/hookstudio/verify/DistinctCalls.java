package dev.hookstudio.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the first of the tool calls that have the same tool, input, mode and folder. */
public final class DistinctCalls {
    private record CallKey(String tool, JsonNode input, String mode, String cwd) {}

    private final Map<CallKey, HookEvent> calls = new LinkedHashMap<>();

    /** Passes over every event but PreToolUse. */
    public void add(HookEvent event) {
        if (event.name().equals("PreToolUse")) {
            // Claude describes the same command in new words each time.
            JsonNode input = event.tool().equals("Bash") && event.toolInput() instanceof ObjectNode own
                    ? own.deepCopy().without("description")
                    : event.toolInput();
            calls.putIfAbsent(new CallKey(event.tool(), input, event.mode(), event.cwd()), event);
        }
    }

    public List<HookEvent> list() {
        return List.copyOf(calls.values());
    }
}
