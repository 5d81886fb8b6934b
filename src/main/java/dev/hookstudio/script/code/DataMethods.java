package dev.hookstudio.script.code;

import static dev.hookstudio.text.Words.isOneOf;
import static java.util.stream.Collectors.joining;

import dev.hookstudio.script.code.Value.Table;
import dev.hookstudio.script.code.Value.Text;
import dev.hookstudio.script.flow.PartialText;
import dev.hookstudio.script.flow.TextGaps;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the methods of strings, lists and objects give and change. */
record DataMethods(Operations operations) {
    private static final String SAME_TEXT = "strip rstrip lstrip trim trimStart trimEnd toString decode encode copy";
    /** After these, a path is still absolute and a command still whole. */
    private static final String SAME_SHAPE = "lower toLowerCase as_posix resolve absolute expanduser";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\d?}|%[sd]");
    private static final int ITEM_LIMIT = 100;

    /** Empty if the result is unknown. */
    Optional<Value> call(Value receiver, String name, CallSite site) {
        String text = receiver.text();
        Value first = site.argument(0);
        boolean ofTool = TextGaps.field(text)
                .filter(path -> path.startsWith("tool_input."))
                .isPresent();
        boolean turnsSlashes =
                name.startsWith("replace") && site.argument(1).text().equals("/");
        if (isOneOf(name, "strip lstrip") && first.text().contains("/")) {
            // The path is no longer absolute.
            return Optional.empty();
        } else if (isOneOf(name, SAME_TEXT) || (ofTool && (isOneOf(name, SAME_SHAPE) || turnsSlashes))) {
            return Optional.of(receiver);
        } else if (name.equals("split")) {
            return Optional.of(
                    first.equals(Value.Global.NONE) ? new Value.SplitLine(text) : new Text(TextGaps.head(text)));
        } else if (name.equals("join")) {
            return Optional.of(receiver instanceof Value.Items ? joined(receiver, first) : joined(first, receiver));
        } else if (receiver instanceof Table table && isOneOf(name, "items keys values")) {
            return Optional.of(listed(table, name));
        } else if (isOneOf(name, "format %")
                && receiver instanceof Text
                && site.named().isEmpty()) {
            return Optional.of(filledIn(text, first instanceof Value.Items tuple ? tuple.items : site.arguments()));
        }
        receiver.choices().forEach(one -> change(one, name, first));
        return Optional.empty();
    }

    static boolean isEventInPieces(Value value) {
        return value instanceof Value.Items list
                && list.items.size() == 1
                && list.items.get(0).text().equals(TextGaps.EVENT);
    }

    /** @param part "keys", "values", or any other word for pairs of both */
    static Value listed(Table table, String part) {
        var list = new Value.Items(table.members.keySet().stream()
                .flatMap(key -> table.get(key).stream().map(value -> switch (part) {
                    case "keys" -> new Text(key);
                    case "values" -> value;
                    default -> new Value.Items(List.of(new Text(key), value));
                }))
                .toList());
        list.open = table.open;
        return list;
    }

    private static Value joined(Value value, Value separator) {
        if (!(value instanceof Value.Items list)) {
            return Value.derived(List.of(value));
        }
        if (isEventInPieces(list)) {
            return list.items.get(0);
        }
        String text = list.items.stream()
                .map(Value::text)
                .collect(joining(separator.text(), "", list.open ? PartialText.GAP : ""));
        boolean prose = !text.startsWith("{") && TextGaps.plain(text).chars().anyMatch(Character::isLetter);
        return prose ? new Text(PartialText.bounded(text)) : Value.derived(list.items);
    }

    private static Value filledIn(String template, List<Value> values) {
        Iterator<Value> next = values.iterator();
        String text = PLACEHOLDER
                .matcher(template)
                .replaceAll(place ->
                        next.hasNext() ? Matcher.quoteReplacement(next.next().text()) : PartialText.GAP);
        return template.contains("{{") ? Value.derived(values) : new Text(PartialText.bounded(text));
    }

    private void change(Value receiver, String name, Value argument) {
        if (receiver instanceof Value.Items list) {
            list.open = true;
            if (isOneOf(name, "append push add") && list.items.size() < ITEM_LIMIT) {
                list.items.add(argument);
            }
        } else if (receiver instanceof Table
                || (receiver instanceof Value.EventField && isOneOf(name, "update setdefault"))) {
            boolean knownKey = name.equals("setdefault") && receiver instanceof Value.EventField;
            operations.put(receiver, knownKey ? argument : Text.UNKNOWN, Text.UNKNOWN);
        }
    }
}
