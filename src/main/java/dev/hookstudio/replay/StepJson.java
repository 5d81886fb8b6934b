package dev.hookstudio.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.replay.compare.Change;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.compare.TraceDigest;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.List;

/** A step as JSON: its trace and its position. Scripts rely on it, so fields may be added but never removed. */
public final class StepJson {
    private StepJson() {}

    public static ObjectNode of(ReplayStep step) {
        RecordedEvent entry = step.entry();
        ObjectNode json = TraceJson.of(step.trace());
        json.set("event", step.event().input());
        json.put("number", step.number()).put("turn", step.turn());
        json.putObject("source")
                .put("file", entry.file().toString())
                .put("line", entry.line())
                .put("time", entry.time());
        json.set("reconstructed", Json.array(entry.reconstructed()));
        json.put("prevented", step.prevented());
        if (!step.delivered().isEmpty()) {
            json.set("delivered", Json.array(step.delivered()));
        }
        if (entry.recorded() != null || !entry.answers().isEmpty()) {
            ObjectNode recorded = entry.recorded() == null ? Json.object() : of(entry.recorded(), step.event());
            recorded.putArray("answers").addAll(entry.answers());
            json.set("recorded", recorded);
        }
        if (step.change() != Change.NOT_COMPARED) {
            json.put("change", step.change().id());
            List<String> differs = step.change() == Change.ASKING
                    ? List.of("outcome")
                    : step.differences().stream().map(one -> one.part().field()).toList();
            JsonNode before = step.before()
                    .map(TraceJson::of)
                    .orElseGet(() -> of(step.was().orElseThrow()));
            json.set("differs", Json.array(differs));
            json.set("before", before);
        }
        return json;
    }

    private static ObjectNode of(RecordedOutcome recorded, HookEvent event) {
        ObjectNode json = Json.object().put("blocked", recorded.blockedByHook());
        if (event.name().equals("PreToolUse")) {
            json.put("outcome", Words.id(recorded.course().callVerdict()));
        }
        if (!recorded.course().by().isEmpty()) {
            json.put("by", recorded.course().by());
        }
        if (!recorded.reason().isEmpty()) {
            json.put("reason", recorded.reason());
        }
        return json;
    }

    /** The fields of a trace that a transcript records. */
    private static ObjectNode of(TraceDigest recorded) {
        ObjectNode json = Json.object().put("decision", Words.id(recorded.hooks()));
        if (recorded.callVerdict() != null) {
            json.putObject("outcome").put("result", Words.id(recorded.callVerdict()));
        }
        return json;
    }
}
