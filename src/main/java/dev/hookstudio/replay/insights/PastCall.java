package dev.hookstudio.replay.insights;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.why.Explainer;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A distinct tool call of the user's history, with secrets masked, and how often it was made.
 *
 * @param denial such as "denied by guard.sh"; empty unless it was denied the last time
 */
public record PastCall(HookEvent event, int times, String denial) {
    private static final int MAX_DISTINCT = 20_000;

    private static final int MAX_CHARS = 10_000;

    /**
     * Most frequent first. Calls with the same tool and subject count as one, whatever their description or content.
     */
    public static List<PastCall> in(Recording recording, Configuration config) throws InterruptedException {
        Path project = config.places().project();
        var explainer = new Explainer(config);
        Map<List<String>, PastCall> calls = new LinkedHashMap<>();
        recording.read(entry -> {
            HookEvent event = entry.event();
            List<String> key = List.of(event.tool(), event.subject());
            if (event.name().equals("PreToolUse")
                    && (calls.size() < MAX_DISTINCT || calls.containsKey(key))
                    && Json.compact(event.toolInput()).length() <= MAX_CHARS) {
                boolean denied =
                        entry.recorded() != null && entry.recorded().course().callVerdict() == CallVerdict.DENIED;
                String denial = denied ? explainer.explain(entry).get(0).summary() : "";
                calls.compute(
                        key,
                        (same, known) -> known == null
                                ? new PastCall(bare(event, project), 1, denial)
                                : new PastCall(known.event, known.times + 1, denial));
            }
        });
        return calls.values().stream()
                .sorted(Comparator.comparingInt(PastCall::times).reversed())
                .toList();
    }

    public boolean denied() {
        return !denial.isEmpty();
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
