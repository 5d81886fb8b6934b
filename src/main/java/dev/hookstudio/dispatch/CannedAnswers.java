package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;

/**
 * Stand-ins for what the studio cannot ask.
 *
 * @param model the verdict of every prompt and agent handler
 * @param http the {@code status} and {@code body} that every HTTP handler gets
 * @param mcp the text that every MCP tool returns
 */
public record CannedAnswers(JsonNode model, JsonNode http, JsonNode mcp) {
    public static final CannedAnswers NONE = of(Json.object());

    /** Reads an object with any of the keys {@code model}, {@code http} and {@code mcp}. */
    public static CannedAnswers of(JsonNode json) {
        if (json.has("model") && !json.path("model").path("ok").isBoolean()) {
            throw new InputException("a model's answer needs \"ok\": true or false");
        }
        if (json.has("http") && !json.path("http").path("status").isInt()) {
            throw new InputException("an HTTP answer needs a \"status\", such as 200");
        }
        return new CannedAnswers(json.path("model"), json.path("http"), json.path("mcp"));
    }

    /** These answers, and the others' where there are none here. */
    public CannedAnswers or(CannedAnswers others) {
        return of(others.toJson().setAll(toJson()));
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        json.set("model", model);
        json.set("http", http);
        json.set("mcp", mcp);
        return json.removeIf(JsonNode::isMissingNode);
    }
}
