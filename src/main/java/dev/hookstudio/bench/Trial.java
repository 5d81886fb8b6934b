package dev.hookstudio.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.dispatch.Answers;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One event to try, with all that it needs.
 *
 * @param files fixtures by their path in the project. They exist for handlers only
 */
public record Trial(HookEvent event, List<String> skills, Map<String, String> files, Answers answers) {
    public static Trial of(HookEvent event) {
        return new Trial(event, List.of(), Map.of(), Answers.NONE);
    }

    /** The fixtures in a JSON object of paths and texts. */
    public static Map<String, String> files(JsonNode json) {
        Map<String, String> files = new LinkedHashMap<>();
        json.forEachEntry((name, text) -> {
            if (name.isBlank() || name.matches("(?s)([/\\\\]|\\w:|(.*[/\\\\])?\\.\\.?([/\\\\]|$)|.*\\x00).*")) {
                throw new InputException("the file \"" + name + "\" must be a plain path inside the project");
            }
            files.put(name, Json.text(text));
        });
        return files;
    }
}
