package dev.hookstudio.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads strict JSON into a {@link Tree}. */
public final class JsonReader {
    private JsonReader() {}

    /** Parses exactly one value, or throws a {@link SyntaxException}. */
    public static Tree read(String text) {
        // A space in place of the BOM keeps every offset.
        char[] chars = text.toCharArray();
        if (text.startsWith("\uFEFF")) {
            chars[0] = ' ';
        }
        try (JsonParser parser = Json.mapper().createParser(chars)) {
            try {
                if (parser.nextToken() == null) {
                    throw new SyntaxException(0, "there is no JSON here");
                }
                Tree tree = value(parser);
                if (parser.nextToken() != null) {
                    throw new SyntaxException(start(parser), "more text follows the end of the JSON");
                }
                return tree;
            } catch (StreamConstraintsException e) {
                throw SyntaxException.pastLimit(
                        start(parser), "nesting deeper than " + Json.MAX_DEPTH + ", or a huge key or number");
            } catch (JsonProcessingException e) {
                int offset = (int)
                        Math.max(0, Math.min(text.length(), e.getLocation().getCharOffset()));
                throw explain(text, offset, e.getOriginalMessage());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Tree value(JsonParser parser) throws IOException {
        int start = start(parser);
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            List<Tree.Child> entries = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = parser.currentName();
                var head = new Span(start(parser), start(parser) + key.length() + 2);
                parser.nextToken();
                entries.add(new Tree.Child(key, head, value(parser)));
            }
            return Tree.object(new Span(start, start(parser) + 1), entries, false);
        }
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            List<Tree> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(parser));
            }
            return Tree.list(new Span(start, start(parser) + 1), items, false);
        }
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        String text = parser.getText();
        JsonNode value = switch (parser.currentToken()) {
            case VALUE_STRING -> nodes.textNode(text);
            case VALUE_TRUE, VALUE_FALSE -> nodes.booleanNode(parser.getBooleanValue());
            case VALUE_NUMBER_INT -> whole(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> nodes.numberNode(parser.getDoubleValue());
            default -> nodes.nullNode();
        };
        int end = value.isTextual() ? (int) parser.currentLocation().getCharOffset() : start + text.length();
        return Tree.scalar(value, new Span(start, end));
    }

    /** Picks the same node type as Jackson, so that equal numbers compare equal. */
    static JsonNode whole(java.math.BigInteger number) {
        if (number.bitLength() < Integer.SIZE) {
            return IntNode.valueOf(number.intValue());
        }
        return number.bitLength() < Long.SIZE ? LongNode.valueOf(number.longValue()) : BigIntegerNode.valueOf(number);
    }

    private static int start(JsonParser parser) {
        return (int) Math.max(0, parser.currentTokenLocation().getCharOffset());
    }

    /** Explains common mistakes. Jackson's own messages are written for programmers. */
    private static SyntaxException explain(String text, int offset, String message) {
        if (text.indexOf('\0') >= 0) {
            return new SyntaxException(0, "this is not UTF-8 text (was it saved as UTF-16?)");
        }
        char found = offset < text.length() ? text.charAt(offset) : 0;
        String before = text.substring(0, offset).stripTrailing();
        if ((found == '}' || found == ']') && before.endsWith(",")) {
            return new SyntaxException(before.length() - 1, "JSON allows no comma after the last entry");
        }
        String cause;
        if (message.contains("end-of-input")) {
            cause = "the text ends before a bracket or quote is closed";
        } else if (found == '/' || found == '#') {
            cause = "JSON allows no comments";
        } else if ("'“”‘’".indexOf(found) >= 0) {
            cause = "JSON needs straight double quotes, not " + found;
        } else if (message.contains("Illegal unquoted character")) {
            cause = found == '\n' || found == '\r'
                    ? "a string is not closed before the end of its line"
                    : "a tab or control character in a JSON string must be escaped";
        } else if (message.contains("character escape")) {
            cause = "a backslash in a JSON string must be doubled";
        } else {
            cause = message.lines()
                    .findFirst()
                    .orElse("")
                    .replaceAll(" ?\\((code|for|start marker|JSON String)[^)]*\\)+|: enable `.*", "");
        }
        return new SyntaxException(offset, cause);
    }
}
