package dev.hookstudio.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.text.Json;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands in for MCP servers, over Claude Code's own stdin and stdout. Its tools have the right names, and do nothing. */
final class McpStandIn {
    private static final Pattern TOOL = Pattern.compile("mcp__([\\w-]+?)__([\\w-]+)");

    private final Map<String, Set<String>> servers = new TreeMap<>();

    McpStandIn(ModelScript script) {
        for (ModelScript.ScriptedCall call : script.calls()) {
            Matcher name = TOOL.matcher(call.tool());
            if (name.matches()) {
                servers.computeIfAbsent(name.group(1), server -> new TreeSet<>())
                        .add(name.group(2));
            }
        }
    }

    static boolean offers(String tool) {
        return TOOL.matcher(tool).matches();
    }

    /** The value of {@code --mcp-config}. */
    String config() {
        ObjectNode config = Json.object();
        ObjectNode all = config.putObject("mcpServers");
        servers.keySet().forEach(name -> all.putObject(name).put("type", "sdk").put("name", name));
        return Json.compact(config);
    }

    JsonNode reply(String server, JsonNode request) {
        ObjectNode reply = Json.object().put("jsonrpc", "2.0");
        reply.set("id", request.has("id") ? request.get("id") : reply.numberNode(0));
        ObjectNode result = reply.putObject("result");
        switch (request.path("method").asText()) {
            case "initialize" -> {
                result.put(
                        "protocolVersion", request.at("/params/protocolVersion").asText());
                result.putObject("capabilities").putObject("tools");
                result.putObject("serverInfo").put("name", server).put("version", "1");
            }
            case "tools/list" -> {
                ArrayNode tools = result.putArray("tools");
                servers.getOrDefault(server, Set.of())
                        .forEach(name -> tools.addObject()
                                .put("name", name)
                                .putObject("inputSchema")
                                .put("type", "object"));
            }
            case "tools/call" -> result.putArray("content");
            default -> {}
        }
        return reply;
    }
}
