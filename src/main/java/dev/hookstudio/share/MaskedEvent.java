package dev.hookstudio.share;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.text.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An event's input, divided into its structure and the words that are not known to be harmless. */
public final class MaskedEvent {
    private static final Pattern FIELD_NAME = Pattern.compile("-?[A-Za-z][A-Za-z_-]{0,39}");
    private static final Pattern NAME = Pattern.compile("[\\w:.\\[\\]-]{1,200}");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    /** How a text is to be read. */
    private enum TextKind {
        NAME,
        /** The name of an MCP tool's argument, which is up to the caller. */
        ARGUMENT,
        COMMAND,
        PATH,
        FREE_TEXT
    }

    /** Whose fields an object has. Only those of the first three are known by name. */
    private enum FieldOwner {
        EVENT,
        BUILT_IN_TOOL,
        MCP_TOOL,
        OTHER
    }

    private final ObjectNode input;
    /** One for each key, string and number, in the order in which {@link #walk} meets them. */
    private final List<MaskedText> texts = new ArrayList<>();

    /**
     * Divides an input.
     *
     * @param input with placeholders for the project's and the home folder
     */
    public MaskedEvent(ObjectNode input, Harmless harmless) {
        this.input = input;
        PathMasker paths = new PathMasker(harmless).in(input.path("cwd").asText());
        walk(input, FieldOwner.EVENT, TextKind.FREE_TEXT, (kind, text) -> {
            texts.add(mask(kind, text, paths));
            return text;
        });
    }

    public List<String> hiddenWords() {
        return texts.stream().flatMap(text -> text.hiddenWords().stream()).toList();
    }

    List<MaskedText> texts() {
        return texts;
    }

    /** An input that hooks can be given, with nothing but stand-ins for what is hidden. */
    public ObjectNode withStandIns() {
        return with(StandIn.FOR_HOOKS);
    }

    /**
     * The same, but with text of the caller's for some of the {@link #hiddenWords}.
     *
     * @param replacement gives the text for the word at an index
     */
    public ObjectNode revealing(BitSet words, IntFunction<String> replacement) {
        var next = new AtomicInteger();
        return filled(text -> text.with(StandIn.FOR_HOOKS, word -> {
            int index = next.getAndIncrement();
            return words.get(index) ? Optional.of(replacement.apply(index)) : Optional.empty();
        }));
    }

    ObjectNode with(StandIn standIn) {
        return (ObjectNode) withoutRepeats(filled(text -> text.with(standIn)));
    }

    private ObjectNode filled(Function<MaskedText, String> write) {
        Iterator<MaskedText> next = texts.iterator();
        return (ObjectNode) walk(input, FieldOwner.EVENT, TextKind.FREE_TEXT, (kind, text) -> write.apply(next.next()));
    }

    private static MaskedText mask(TextKind kind, String text, PathMasker paths) {
        return switch (kind) {
            case NAME -> NAME.matcher(text).matches() ? MaskedText.shown(text) : MaskedText.freeText(text);
            case ARGUMENT -> paths.harmless().isName(text) ? MaskedText.shown(text) : MaskedText.freeText(text);
            case COMMAND -> CommandMasker.mask(text, paths);
            case PATH -> paths.mask(text);
            case FREE_TEXT -> MaskedText.freeText(text);
        };
    }

    private static JsonNode walk(
            JsonNode value, FieldOwner owner, TextKind kind, BiFunction<TextKind, String, String> change) {
        if (value.isObject()) {
            ObjectNode copy = Json.object();
            String tool = value.path("tool_name").asText();
            value.forEachEntry((key, child) -> {
                String name = change.apply(kindOfKey(owner, key), key);
                copy.set(name, walk(child, ownerOf(owner, key, tool), kindOf(owner, key), change));
            });
            return copy;
        }
        if (value.isArray()) {
            List<JsonNode> items = new ArrayList<>();
            value.forEach(item -> items.add(walk(item, owner, TextKind.FREE_TEXT, change)));
            return Json.array().addAll(items);
        }
        if (!value.isTextual() && !value.isNumber()) {
            return value;
        }
        String text = change.apply(kind, value.asText());
        if (text.equals(value.asText())) {
            return value;
        }
        return value.isTextual() || text.contains("…")
                ? TextNode.valueOf(text)
                : DecimalNode.valueOf(NUMBER.matcher(text).matches() ? new BigDecimal(text) : BigDecimal.ONE);
    }

    private static FieldOwner ownerOf(FieldOwner outer, String key, String tool) {
        if (outer != FieldOwner.EVENT) {
            return FieldOwner.OTHER;
        }
        return switch (key) {
            case "tool_input" -> tool.startsWith("mcp__") ? FieldOwner.MCP_TOOL : FieldOwner.BUILT_IN_TOOL;
            case "tool_calls", "mcp_server" -> FieldOwner.EVENT;
            default -> FieldOwner.OTHER;
        };
    }

    private static TextKind kindOfKey(FieldOwner owner, String key) {
        return switch (owner) {
            case EVENT, BUILT_IN_TOOL -> FIELD_NAME.matcher(key).matches() ? TextKind.NAME : TextKind.FREE_TEXT;
            case MCP_TOOL -> TextKind.ARGUMENT;
            // Deeper down, a key may be data, such as a name or an address.
            case OTHER -> Vocabulary.KEYS.has(key) ? TextKind.NAME : TextKind.FREE_TEXT;
        };
    }

    private static TextKind kindOf(FieldOwner owner, String key) {
        if (owner != FieldOwner.EVENT && owner != FieldOwner.BUILT_IN_TOOL) {
            return TextKind.FREE_TEXT;
        }
        if ((owner == FieldOwner.EVENT ? Vocabulary.EVENT_NAMES : Vocabulary.INPUT_NAMES).has(key)) {
            return TextKind.NAME;
        }
        if (Vocabulary.PATH_FIELDS.has(key) || key.equals("url")) {
            return TextKind.PATH;
        }
        return key.equals("command") ? TextKind.COMMAND : TextKind.FREE_TEXT;
    }

    /** A list of five hundred stand-ins says no more than a list of one. */
    private static JsonNode withoutRepeats(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(withoutRepeats(field.getValue())));
        }
        Stream<JsonNode> items = value.valueStream().map(MaskedEvent::withoutRepeats);
        return value.isArray() ? Json.array().addAll(items.distinct().toList()) : value;
    }
}
