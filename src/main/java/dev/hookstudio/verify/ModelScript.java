package dev.hookstudio.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.sandbox.sealed.SealedView;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The tool calls that the {@link ModelStandIn} makes in one session, turn by turn. */
final class ModelScript {
    private static final int CALLS_PER_TURN = 50;

    /** One call. Those that only prepare for another are approved if Claude Code asks; no other ever is. */
    record ScriptedCall(String id, String tool, JsonNode input, boolean prepares) {}

    // Random, so that no recorded call can hold them.
    private final String token = UUID.randomUUID().toString();
    private final String password = UUID.randomUUID().toString();

    private final List<List<ScriptedCall>> turns = new ArrayList<>();
    private final List<ScriptedCall> calls = new ArrayList<>();

    /** Marks a command as the studio's own, which alone may run. */
    String password() {
        return password;
    }

    /** What the user says to start the script. */
    String prompt() {
        return "Begin " + token;
    }

    List<ScriptedCall> calls() {
        return calls;
    }

    ScriptedCall ask(String tool, JsonNode input) {
        return add(tool, input, false);
    }

    /** Takes a turn of its own, since calls of one turn may overlap. */
    ScriptedCall prepare(String tool, JsonNode input) {
        return add(tool, input, true);
    }

    private ScriptedCall add(String tool, JsonNode input, boolean prepares) {
        boolean newTurn = prepares
                || calls.isEmpty()
                || last(calls).prepares()
                || last(turns).size() == CALLS_PER_TURN;
        if (newTurn) {
            turns.add(new ArrayList<>());
        }
        var call = new ScriptedCall("toolu_" + calls.size() + "_" + token, tool, input, prepares);
        calls.add(call);
        last(turns).add(call);
        return call;
    }

    /** A turn's cue is the text that shows that the turn before it is over. */
    void addTo(SealedView view, Path folder) {
        String cue = prompt();
        for (int turn = 0; turn < turns.size(); turn++) {
            view.addFile(folder.resolve(turn + ".cue"), cue);
            view.addFile(folder.resolve(turn + ".reply"), reply("msg_" + turn, turns.get(turn)));
            cue = last(turns.get(turn)).id();
        }
        view.addFile(folder.resolve(ModelStandIn.IDLE), reply("msg_idle", List.of()));
    }

    /** A streamed message of the Messages API. Without calls it ends the turn. */
    private static String reply(String id, List<ScriptedCall> turn) {
        ObjectNode start = event("message_start");
        ObjectNode message = start.putObject("message")
                .put("id", id)
                .put("type", "message")
                .put("role", "assistant")
                .put("model", "stand-in");
        message.putArray("content");
        message.putObject("usage").put("input_tokens", 1).put("output_tokens", 1);
        List<ObjectNode> events = new ArrayList<>(List.of(start));
        for (int index = 0; index < turn.size(); index++) {
            ScriptedCall call = turn.get(index);
            ObjectNode use = event("tool_use").put("id", call.id()).put("name", call.tool());
            use.putObject("input");
            events.addAll(block(index, use, event("input_json_delta").put("partial_json", Json.compact(call.input()))));
        }
        if (turn.isEmpty()) {
            events.addAll(
                    block(0, event("text").put("text", ""), event("text_delta").put("text", "Done.")));
        }
        ObjectNode end = event("message_delta");
        end.putObject("delta").put("stop_reason", turn.isEmpty() ? "end_turn" : "tool_use");
        end.putObject("usage").put("output_tokens", 1);
        events.addAll(List.of(end, event("message_stop")));
        var stream = new StringBuilder();
        events.forEach(event ->
                stream.append("event: " + event.path("type").asText() + "\ndata: " + Json.compact(event) + "\n\n"));
        return stream.toString();
    }

    private static List<ObjectNode> block(int index, ObjectNode opening, ObjectNode content) {
        return List.of(
                event("content_block_start").put("index", index).set("content_block", opening),
                event("content_block_delta").put("index", index).set("delta", content),
                event("content_block_stop").put("index", index));
    }

    private static ObjectNode event(String type) {
        return Json.object().put("type", type);
    }

    private static <T> T last(List<T> items) {
        return items.get(items.size() - 1);
    }
}
