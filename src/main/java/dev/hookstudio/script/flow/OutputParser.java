package dev.hookstudio.script.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.hookstudio.script.Output;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;

/** Classifies printed text as a message, a JSON object or something else. */
public final class OutputParser {
    public static final JsonNode COMPUTED = new POJONode("computed");

    private OutputParser() {}

    static Output of(String printed) {
        String text = TextGaps.plain(printed).strip();
        if (printed.strip().equals(TextGaps.CHANGED_EVENT)) {
            return new Output.ChangedEvent();
        }
        if (text.equals(PartialText.GAP)) {
            return Output.UNKNOWN;
        }
        if (!text.startsWith("{") || !text.endsWith("}")) {
            return new Output.Message(TextGaps.shown(text));
        }
        try {
            return known(Json.parse(withGapsAsStrings(text))) instanceof ObjectNode object
                    ? new Output.PrintedObject(object, false)
                    : Output.UNKNOWN;
        } catch (SyntaxException e) {
            return text.contains(PartialText.GAP) ? Output.UNKNOWN : new Output.NotJson(text);
        }
    }

    private static String withGapsAsStrings(String text) {
        StringBuilder json = new StringBuilder();
        boolean inString = false;
        boolean escaped = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            inString ^= c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            json.append(c != 0 ? String.valueOf(c) : inString ? "\\u0000" : "\"\\u0000\"");
        }
        return json.toString();
    }

    private static JsonNode known(JsonNode value) {
        if (!value.isObject()) {
            return value.asText().contains(PartialText.GAP) ? COMPUTED : value;
        }
        ObjectNode object = Json.object();
        value.forEachEntry((name, member) -> object.set(name, known(member)));
        return object.propertyStream().anyMatch(member -> member.getKey().contains(PartialText.GAP))
                ? COMPUTED
                : object;
    }
}
