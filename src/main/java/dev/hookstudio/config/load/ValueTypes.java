package dev.hookstudio.config.load;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.Tree;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds a file against the types that Claude Code insists on. Keys that it does not know are harmless. */
final class ValueTypes {
    /** A value of the wrong type, or an object that lacks a key. */
    record WrongValue(Pointer pointer, Span span, String problem) {}

    private static final ValueTypes SETTINGS = new ValueTypes("setting-types.txt");
    private static final ValueTypes PLUGINS = new ValueTypes("plugin-types.txt");

    static {
        rows("setting-corrections.txt")
                .forEach(row -> row.stream().skip(1).forEach(path -> SETTINGS.correct(path, row.get(0))));
    }

    private final Map<String, Set<String>> typesByPath = new HashMap<>();
    private final Map<String, List<String>> requiredKeys = new HashMap<>();

    private ValueTypes(String file) {
        rows(file).forEach(row -> define(row.get(0), row.subList(1, row.size())));
    }

    static List<WrongValue> wrongSettings(Tree root) {
        List<WrongValue> found = new ArrayList<>();
        // A key such as "permissions.allow" at the top is only an unknown one.
        root.liveEntries().stream()
                .filter(entry -> entry.name().matches("[$\\w]+"))
                .forEach(entry -> SETTINGS.check(entry.tree(), entry.name(), Pointer.of(entry.key()), found));
        return found;
    }

    /** {@code kind} is one of the roots in {@code plugin-types.txt}. */
    static List<WrongValue> wrongIn(String kind, Tree tree) {
        List<WrongValue> found = new ArrayList<>();
        PLUGINS.check(tree, kind, Pointer.ROOT, found);
        return found;
    }

    private void check(Tree tree, String path, Pointer pointer, List<WrongValue> found) {
        Set<String> types = typesByPath.get(path);
        if (types == null) {
            return;
        }
        JsonNode value = tree.value();
        if (types.stream().noneMatch(type -> accepts(type, value))) {
            String problem = " must be " + describe(types) + ", not " + Words.brief(Json.compact(value), 40);
            found.add(new WrongValue(pointer, tree.span(), name(pointer) + problem));
            return;
        }
        requiredKeys.getOrDefault(path, List.of()).stream()
                .filter(key -> value.isObject() && !value.has(key))
                .forEach(key ->
                        found.add(new WrongValue(pointer, tree.span(), name(pointer) + " lacks \"" + key + '"')));
        for (Tree.Child entry : tree.liveEntries()) {
            String named = path + "." + entry.name();
            boolean known = entry.name().matches("\\w+") && typesByPath.containsKey(named);
            String below = value.isArray() ? path + "[]" : known ? named : path + ".*";
            check(entry.tree(), below, pointer.then(entry.key()), found);
        }
    }

    private static boolean accepts(String type, JsonNode value) {
        return switch (type) {
            case "string" -> value.isTextual();
            case "number" -> value.isNumber();
            case "count" -> value.canConvertToExactIntegral() && value.asDouble() > 0;
            case "boolean" -> value.isBoolean();
            case "list" -> value.isArray();
            case "object" -> value.isObject();
            case "null" -> value.isNull();
            case "word" -> value.isTextual() && value.asText().matches("[^ ]+");
            default ->
                value.isTextual()
                        && (type.contains("*")
                                ? value.asText().matches(Pattern.quote(type).replace("*", "\\E.*\\Q"))
                                : type.equals('"' + value.asText() + '"'));
        };
    }

    private static String describe(Set<String> types) {
        return types.stream()
                .filter(type -> !type.equals("null"))
                .map(type -> switch (type) {
                    case "string", "number", "list" -> "a " + type;
                    case "count" -> "a whole number above 0";
                    case "boolean" -> "true or false";
                    case "object" -> "an object";
                    case "word" -> "a name without spaces";
                    default -> type.contains("*") ? "a path like " + type : type;
                })
                .collect(joining(" or "));
    }

    private static String name(Pointer pointer) {
        if (pointer.isRoot()) {
            return "it";
        }
        return pointer.last() instanceof Integer
                ? "an item of " + name(pointer.parent())
                : '"' + Words.brief(pointer.last().toString(), 60) + '"';
    }

    private static Stream<List<String>> rows(String file) {
        return Resources.rows(ValueTypes.class, file).map(row -> List.of(row.split(" ", -1)));
    }

    private void define(String path, List<String> words) {
        Set<String> types = new LinkedHashSet<>(words);
        if (types.remove("required")) {
            int dot = path.lastIndexOf('.');
            requiredKeys
                    .computeIfAbsent(path.substring(0, dot), owner -> new ArrayList<>())
                    .add(path.substring(dot + 1));
        }
        typesByPath.put(path, types);
    }

    private void correct(String path, String correction) {
        Set<String> types = typesByPath.getOrDefault(path, new LinkedHashSet<>());
        switch (correction.charAt(0)) {
            case '+' -> types.add(correction.substring(1));
            case '-' -> types.remove(correction.substring(1));
            default -> typesByPath.remove(path);
        }
    }
}
