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
import java.util.stream.Stream;

/** Holds a settings file against the types that Claude Code insists on. Settings that it does not know are harmless. */
final class SettingTypes {
    /** A value of the wrong type, or an object that lacks a key. */
    record WrongValue(Pointer pointer, Span span, String problem) {}

    private static final Map<String, Set<String>> TYPES = new HashMap<>();
    private static final Map<String, List<String>> REQUIRED_KEYS = new HashMap<>();

    static {
        rows("setting-types.txt").forEach(row -> define(row.get(0), row.subList(1, row.size())));
        rows("setting-corrections.txt").forEach(row -> row.stream().skip(1).forEach(path -> correct(path, row.get(0))));
    }

    private SettingTypes() {}

    static List<WrongValue> wrongValues(Tree root) {
        List<WrongValue> found = new ArrayList<>();
        root.liveEntries().forEach(entry -> check(entry.tree(), entry.name(), Pointer.of(entry.key()), found));
        return found;
    }

    private static void check(Tree tree, String path, Pointer pointer, List<WrongValue> found) {
        Set<String> types = TYPES.get(path);
        // A key such as "permissions.allow" at the top is only an unknown one.
        if (types == null || (pointer.steps().size() == 1 && !path.matches("[$\\w]+"))) {
            return;
        }
        JsonNode value = tree.value();
        if (types.stream().noneMatch(type -> accepts(type, value))) {
            String problem = " must be " + describe(types) + ", not " + Words.brief(Json.compact(value), 40);
            found.add(new WrongValue(pointer, tree.span(), name(pointer) + problem));
            return;
        }
        REQUIRED_KEYS.getOrDefault(path, List.of()).stream()
                .filter(key -> value.isObject() && !value.has(key))
                .forEach(key ->
                        found.add(new WrongValue(pointer, tree.span(), name(pointer) + " lacks \"" + key + '"')));
        for (Tree.Child entry : tree.liveEntries()) {
            String named = path + "." + entry.name();
            boolean known = entry.name().matches("\\w+") && TYPES.containsKey(named);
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
            default -> value.isTextual() && type.equals('"' + value.asText() + '"');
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
                    default -> type;
                })
                .collect(joining(" or "));
    }

    private static String name(Pointer pointer) {
        return pointer.last() instanceof Integer
                ? "an item of " + name(pointer.parent())
                : '"' + Words.brief(pointer.last().toString(), 60) + '"';
    }

    private static Stream<List<String>> rows(String file) {
        return Resources.rows(SettingTypes.class, file).map(row -> List.of(row.split(" ", -1)));
    }

    private static void define(String path, List<String> words) {
        Set<String> types = new LinkedHashSet<>(words);
        if (types.remove("required")) {
            int dot = path.lastIndexOf('.');
            REQUIRED_KEYS
                    .computeIfAbsent(path.substring(0, dot), owner -> new ArrayList<>())
                    .add(path.substring(dot + 1));
        }
        TYPES.put(path, types);
    }

    private static void correct(String path, String correction) {
        Set<String> types = TYPES.getOrDefault(path, new LinkedHashSet<>());
        switch (correction.charAt(0)) {
            case '+' -> types.add(correction.substring(1));
            case '-' -> types.remove(correction.substring(1));
            default -> TYPES.remove(path);
        }
    }
}
