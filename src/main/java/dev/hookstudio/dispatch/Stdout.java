package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Words;

/**
 * A handler's stdout, sorted the way Claude Code sorts it.
 *
 * @param json the object, valid or not; missing if the text is not one
 * @param problem why the reply is discarded; empty unless it is {@link Shape#FAILED}
 */
public record Stdout(Shape shape, String text, JsonNode json, String problem) {
    /** Only text that starts and ends with a brace is taken for JSON. */
    public enum Shape {
        EMPTY,
        PLAIN,
        VALID,
        FAILED
    }

    public static Stdout read(String stdout, EventSpec spec) {
        String text = trimmed(stdout);
        if (!text.startsWith("{") || !text.endsWith("}")) {
            return new Stdout(text.isEmpty() ? Shape.EMPTY : Shape.PLAIN, text, MissingNode.getInstance(), "");
        }
        try {
            JsonNode json = Json.parse(text);
            String problem = ReplySchema.problem(json, spec).orElse("");
            return new Stdout(problem.isEmpty() ? Shape.VALID : Shape.FAILED, text, json, problem);
        } catch (SyntaxException e) {
            return new Stdout(Shape.FAILED, text, MissingNode.getInstance(), e.problem());
        }
    }

    /** The reply, if it counts. */
    JsonNode accepted() {
        return shape == Shape.VALID ? json : MissingNode.getInstance();
    }

    static String trimmed(String stdout) {
        return Words.withoutBom(stdout.strip()).strip();
    }
}
