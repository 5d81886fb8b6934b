package dev.hookstudio.recording;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what hooks logged themselves: their inputs, bare or wrapped, and audit lines. */
final class HookInputs {
    private static final String NAME = "hook_event_name";
    private static final List<String> WRAPPERS = List.of("input", "data", "payload");
    private static final List<String> TIMES = List.of("timestamp", "time", "ts");
    private static final Pattern LABEL = Pattern.compile(
            "(?:\\[(?<bracketed>[^\\[\\]]*\\d[^\\[\\]]*)]|(?<bare>\\d{4}-\\d\\d-\\d\\d[T ]\\d[\\d:.,+Z-]*))"
                    + "\\s*+(?:(?<event>\\w++)[\\s:]++(?=\\w))?(?<name>[\\w.-]*+)\\s*+:?$");

    private HookInputs() {}

    /** The events of a record; none if it is neither form. A malformed input throws an {@link InputException}. */
    static List<RecordedEvent> read(Frame frame) {
        Matcher label = LABEL.matcher(frame.prefix());
        if (!label.find()) {
            ObjectNode input = unwrapped(frame.json(), "");
            return input == null ? List.of() : List.of(entry(frame, input, timeIn(frame.json())));
        }
        String time = requireNonNullElse(label.group("bracketed"), String.valueOf(label.group("bare")));
        String name = label.group("name");
        ObjectNode input = unwrapped(frame.json(), name);
        if (input != null) {
            return List.of(entry(frame, input, time));
        }
        return name.isEmpty() ? List.of() : audited(frame, requireNonNullElse(label.group("event"), ""), name, time);
    }

    private static @Nullable ObjectNode unwrapped(ObjectNode json, String label) {
        if (json.has(NAME) && (json.has("session_id") || WRAPPERS.stream().noneMatch(json::has))) {
            return json;
        }
        String named = json.path(NAME).asText(json.path("event").asText(label));
        boolean known = Catalogue.find(named).isPresent();
        for (String key : WRAPPERS) {
            if (json.get(key) instanceof ObjectNode inner && (inner.has(NAME) || known)) {
                return inner.has(NAME) ? inner : inner.put(NAME, named);
            }
        }
        if (!known) {
            return null;
        }
        return json.has(NAME) ? json : json.put(NAME, named).remove(List.of("event"));
    }

    /** An audit line says that a tool was called, which took two events. */
    private static List<RecordedEvent> audited(Frame frame, String event, String tool, String time) {
        List<RecordedEvent> entries = new ArrayList<>();
        boolean named = Catalogue.find(event).filter(EventSpec::isAboutTool).isPresent();
        for (String name : named ? List.of(event) : List.of("PreToolUse", "PostToolUse")) {
            ObjectNode input = Json.object().put(NAME, name).put("tool_name", tool);
            input.set("tool_input", frame.json());
            ArrayNode marks = input.putArray(RecordedEvent.MARKS);
            if (!named) {
                input.put("tool_use_id", "line-" + frame.line());
                marks.add("tool_use_id");
            }
            if (name.equals("PostToolUse")) {
                input.putObject("tool_response");
                marks.add("tool_response");
            }
            entries.add(entry(frame, input, time));
        }
        return entries;
    }

    private static RecordedEvent entry(Frame frame, ObjectNode input, String time) {
        var event = new HookEvent(input);
        if (!input.path(NAME).isTextual() || event.name().isEmpty()) {
            throw new InputException("\"" + NAME + "\" is not a name");
        }
        if (Catalogue.find(event.name()).filter(EventSpec::isAboutTool).isPresent()
                && event.tool().isEmpty()) {
            throw new InputException(event.name() + " has no \"tool_name\"");
        }
        if (input.has("tool_input") && !event.toolInput().isObject()) {
            throw new InputException("\"tool_input\" is not an object");
        }
        List<String> marks = input.has(RecordedEvent.MARKS) ? Json.texts(input.remove(RecordedEvent.MARKS)) : List.of();
        var entry = new RecordedEvent(event, frame.file(), frame.line(), time, marks);
        return entry.session().isEmpty() ? entry.guessing("session_id", Rows.stem(frame.file())) : entry;
    }

    private static String timeIn(JsonNode json) {
        return TIMES.stream()
                .filter(json::has)
                .map(key -> json.get(key).asText())
                .findFirst()
                .orElse("");
    }
}
