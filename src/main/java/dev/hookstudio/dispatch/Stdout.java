package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import java.util.Optional;

/**
 * A handler's stdout, classified as Claude Code does it.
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
            return isJsonLog(text, spec)
                    ? new Stdout(Shape.PLAIN, text, MissingNode.getInstance(), "")
                    : new Stdout(Shape.FAILED, text, MissingNode.getInstance(), e.problem());
        }
    }

    /** Lines that are each JSON are plain text, unless one of them would be a reply that says something. */
    private static boolean isJsonLog(String text, EventSpec spec) {
        return text.lines()
                .filter(line -> !line.isBlank())
                .map(Stdout::jsonOf)
                .allMatch(json -> !json.isMissingNode()
                        && (ReplySchema.COMMON.stream().noneMatch(field -> json.has(field.name()))
                                || ReplySchema.problem(json, spec).isPresent()));
    }

    /** What follows a first line of <code>{"async": true}</code>, if the output has such a line. */
    static Optional<String> afterAsyncLine(String text) {
        String first = text.lines().findFirst().orElse("");
        return first.contains("async") && isAsync(jsonOf(first))
                ? Optional.of(text.substring(first.length()))
                : Optional.empty();
    }

    private static boolean isAsync(JsonNode json) {
        return json.path("async").booleanValue();
    }

    private static JsonNode jsonOf(String line) {
        try {
            return Json.parse(line);
        } catch (SyntaxException e) {
            return MissingNode.getInstance();
        }
    }

    /** The reply, if it counts. One that says it is async decides nothing. */
    JsonNode accepted() {
        return shape == Shape.VALID && !isAsync(json) ? json : MissingNode.getInstance();
    }

    /** What keeps the studio from reading a reply that Claude Code may read, if anything does. */
    public static Optional<String> pastLimit(String stdout, boolean cut) {
        String text = trimmed(stdout);
        if (cut && (text.isEmpty() || text.startsWith("{"))) {
            return Optional.of(
                    "Its reply is longer than the " + (CapturedOutput.MAX_BYTES >> 20) + " MiB that the studio keeps");
        }
        try {
            if (text.length() > Json.MAX_DEPTH && text.startsWith("{") && text.endsWith("}")) {
                Json.parse(text);
            }
            return Optional.empty();
        } catch (SyntaxException e) {
            return Optional.of("Its reply is " + e.problem()).filter(why -> e.isPastLimit());
        }
    }

    /** Trims like JavaScript, whose white space differs from Java's. */
    static String trimmed(String stdout) {
        int start = 0;
        int end = stdout.length();
        while (start < end && isSpace(stdout.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(stdout.charAt(end - 1))) {
            end--;
        }
        return stdout.substring(start, end);
    }

    private static boolean isSpace(char c) {
        return Character.isSpaceChar(c) || (c >= '\t' && c <= '\r') || c == '\uFEFF';
    }
}
