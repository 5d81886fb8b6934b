package dev.hookstudio.lint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An object as it is written in JSON, jq, Python or JavaScript, also inside a shell's quotes.
 *
 * @param value its members; one that is computed is a {@link POJONode}
 * @param values where each member's value stands, by its path
 */
record ObjectLiteral(ObjectNode value, Span span, Map<Pointer, Span> values) {
    private static final Pattern KEY =
            Pattern.compile("\\s*+(?:\\\\?[\"'])?(\\w++)(?:\\\\?[\"'])?\\s*+(?::\\s*+|(?=[,}]))");
    private static final Pattern STRING = Pattern.compile(
            "\\\\\"(?:[^\\\\]|\\\\[^\"])*+\\\\\"|\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|`[^`]*+`");
    private static final Pattern END = Pattern.compile("\\s*+}");
    private static final int MAX_CHARS = 4000;
    private static final int MAX_DEPTH = 8;

    /** The object that opens at an offset, unless it is none or has members that cannot be told. */
    static Optional<ObjectLiteral> at(String text, int start) {
        var reader = new Reader(text, start);
        return reader.object(Pointer.ROOT)
                .map(value -> new ObjectLiteral(value, new Span(start, reader.at), reader.values));
    }

    private static final class Reader {
        private final String text;
        private final int limit;
        private final Map<Pointer, Span> values = new HashMap<>();
        private int at;

        Reader(String text, int start) {
            this.text = text;
            this.at = start;
            this.limit = Math.min(text.length(), start + MAX_CHARS);
        }

        Optional<ObjectNode> object(Pointer pointer) {
            ObjectNode object = Json.object();
            at++;
            while (take(END).isEmpty()) {
                Optional<String> key = take(KEY).map(found -> found.group(1));
                if (key.isEmpty()) {
                    return Optional.empty();
                }
                object.set(key.get(), value(pointer.then(key.get())));
                at += at < limit && text.charAt(at) == ',' ? 1 : 0;
            }
            return Optional.of(object);
        }

        private JsonNode value(Pointer pointer) {
            int start = at;
            Optional<ObjectNode> inner =
                    text.startsWith("{", at) && pointer.steps().size() < MAX_DEPTH ? object(pointer) : Optional.empty();
            int innerEnd = at;
            at = inner.isPresent() ? at : start;
            skipExpression();
            String written = text.substring(start, at).stripTrailing();
            values.put(pointer, new Span(start, start + written.length()));
            return inner.isPresent() && innerEnd == start + written.length() ? inner.get() : scalar(written);
        }

        private void skipExpression() {
            for (int depth = 0; at < limit; ) {
                char c = text.charAt(at);
                if (depth == 0 && (c == ',' || c == '}')) {
                    return;
                }
                if ("\\\"'`".indexOf(c) < 0 || take(STRING).isEmpty()) {
                    depth += "{[(".indexOf(c) >= 0 ? 1 : "}])".indexOf(c) >= 0 ? -1 : 0;
                    at++;
                }
            }
        }

        private Optional<MatchResult> take(Pattern pattern) {
            Matcher matcher = pattern.matcher(text).region(at, limit);
            if (!matcher.lookingAt()) {
                return Optional.empty();
            }
            at = matcher.end();
            return Optional.of(matcher);
        }

        private static JsonNode scalar(String written) {
            if (STRING.matcher(written).matches() && written.chars().noneMatch(c -> "$%{(".indexOf(c) >= 0)) {
                return TextNode.valueOf(written.replaceAll("^\\\\?.|\\\\?.$", ""));
            }
            return switch (written) {
                case "true", "True" -> BooleanNode.TRUE;
                case "false", "False" -> BooleanNode.FALSE;
                case "null", "None" -> NullNode.getInstance();
                case "[]" -> Json.array();
                default ->
                    written.matches("\\d{1,9}") ? IntNode.valueOf(Integer.parseInt(written)) : new POJONode(written);
            };
        }
    }
}
