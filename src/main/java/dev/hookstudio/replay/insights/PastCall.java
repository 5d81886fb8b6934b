package dev.hookstudio.replay.insights;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A distinct tool call of the user's history, with secrets masked, how often it was made, and whether it was last denied. */
public record PastCall(HookEvent event, int times, boolean denied) {
    private static final int MAX_DISTINCT = 20_000;

    private static final int MAX_CHARS = 10_000;

    /**
     * Most frequent first. Calls with the same tool and subject count as one, whatever their description or content.
     */
    public static List<PastCall> in(Recording recording, Path project) throws InterruptedException {
        Map<List<String>, PastCall> calls = new LinkedHashMap<>();
        recording.read(entry -> {
            HookEvent event = entry.event();
            List<String> key = List.of(event.tool(), event.subject());
            if (event.name().equals("PreToolUse")
                    && (calls.size() < MAX_DISTINCT || calls.containsKey(key))
                    && Json.compact(event.toolInput()).length() <= MAX_CHARS) {
                boolean denied =
                        entry.recorded() != null && entry.recorded().course().callVerdict() == CallVerdict.DENIED;
                calls.compute(
                        key,
                        (same, known) -> known == null
                                ? new PastCall(bare(event, project), 1, denied)
                                : new PastCall(known.event, known.times + 1, denied));
            }
        });
        return calls.values().stream()
                .sorted(Comparator.comparingInt(PastCall::times).reversed())
                .toList();
    }

    private static HookEvent bare(HookEvent event, Path project) {
        ObjectNode input = Json.object()
                .put("hook_event_name", event.name())
                .put("cwd", project.toString())
                .put("tool_name", event.tool());
        return new HookEvent(input.set(
                "tool_input", event.toolInput().isObject() ? Secrets.mask(event.toolInput()) : Json.object()));
    }
}
