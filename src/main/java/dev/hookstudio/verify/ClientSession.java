package dev.hookstudio.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.sandbox.sealed.SealedProcess;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.verify.ModelScript.ScriptedCall;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows one run of Claude Code through its stream-json, as a user who refuses every question. */
final class ClientSession {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final ModelScript script;
    private final McpStandIn servers;
    private final Map<String, ScriptedCall> calls = new HashMap<>();
    private final Set<String> asked = new HashSet<>();
    private final Map<String, ClientResult> results = new HashMap<>();
    private JsonNode greeting = MissingNode.getInstance();

    ClientSession(ModelScript script) {
        this.script = script;
        this.servers = new McpStandIn(script);
        script.calls().forEach(call -> calls.put(call.id(), call));
    }

    List<String> arguments() {
        return List.of(
                "--print",
                "--verbose",
                "--input-format",
                "stream-json",
                "--output-format",
                "stream-json",
                "--permission-prompt-tool",
                "stdio",
                "--mcp-config",
                servers.config(),
                "--strict-mcp-config");
    }

    /** Returns once every call has a result, or the session is over. The action runs after each call that was asked. */
    void follow(SealedProcess client, Runnable onAnswer) throws IOException, InterruptedException {
        ObjectNode prompt = Json.object().put("type", "user");
        prompt.putObject("message").put("role", "user").put("content", script.prompt());
        client.send(Json.compact(prompt));
        while (results.size() < calls.size()) {
            JsonNode message = parse(client.nextLine(PATIENCE));
            switch (message.path("type").asText()) {
                case "system" -> {
                    if (message.path("subtype").asText().equals("init")) {
                        greeting = message;
                    }
                }
                case "control_request" -> client.send(Json.compact(respond(message)));
                case "user" -> note(message, onAnswer);
                case "result" -> {
                    if (message.path("is_error").asBoolean()) {
                        throw new IOException(
                                "it stopped: " + message.path("result").asText());
                    }
                    return;
                }
                default -> {}
            }
        }
    }

    /** Empty until Claude Code has named it. */
    String release() {
        return Words.brief(greeting.path("claude_code_version").asText(), 40);
    }

    String mode() {
        return greeting.path("permissionMode").asText();
    }

    List<String> tools() {
        return Json.texts(greeting.path("tools"));
    }

    ClientResult resultOf(ScriptedCall call) {
        return results.getOrDefault(call.id(), ClientResult.NONE);
    }

    /** A wrapper may print lines of its own. */
    private static JsonNode parse(String line) {
        try {
            return Json.parse(line);
        } catch (InputException notJson) {
            return MissingNode.getInstance();
        }
    }

    private JsonNode respond(JsonNode message) {
        JsonNode request = message.path("request");
        ObjectNode answer = Json.object();
        if (request.path("subtype").asText().equals("mcp_message")) {
            answer.set("mcp_response", servers.reply(request.path("server_name").asText(), request.path("message")));
        } else {
            String id = request.path("tool_use_id").asText();
            asked.add(id);
            ScriptedCall call = calls.get(id);
            if (call != null && call.prepares()) {
                answer.put("behavior", "allow").set("updatedInput", call.input());
            } else {
                answer.put("behavior", "deny").put("message", "No.");
            }
        }
        ObjectNode response = Json.object().put("type", "control_response");
        response.putObject("response")
                .put("subtype", "success")
                .put("request_id", message.path("request_id").asText())
                .set("response", answer);
        return response;
    }

    private void note(JsonNode message, Runnable onAnswer) {
        // A subagent is judged on other terms.
        if (message.hasNonNull("parent_tool_use_id")) {
            return;
        }
        for (JsonNode block : message.at("/message/content")) {
            String id = block.path("tool_use_id").asText();
            ScriptedCall call = calls.get(id);
            if (call != null) {
                JsonNode notes = message.path("tool_result_meta")
                        .valueStream()
                        .filter(entry -> entry.path("id").asText().equals(id))
                        .findFirst()
                        .orElse(MissingNode.getInstance());
                results.put(id, ClientResult.of(block, notes, asked.contains(id)));
                if (!call.prepares()) {
                    onAnswer.run();
                }
            }
        }
    }
}
