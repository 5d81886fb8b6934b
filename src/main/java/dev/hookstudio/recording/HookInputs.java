package dev.hookstudio.recording;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.transcript.TranscriptRows;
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

    /**
     * The record's events; none if it is neither a hook input nor an audit line. Throws an {@link InputException} if it
     * is malformed.
     */
    static List<RecordedEvent> read(LogRecord record) {
        Matcher label = LABEL.matcher(record.prefix());
        if (!label.find()) {
            ObjectNode input = unwrapped(record.json(), "");
            return input == null ? List.of() : List.of(entry(record, input, timeIn(record.json())));
        }
        String time = requireNonNullElse(label.group("bracketed"), String.valueOf(label.group("bare")));
        String name = label.group("name");
        ObjectNode input = unwrapped(record.json(), name);
        if (input != null) {
            return List.of(entry(record, input, time));
        }
        return name.isEmpty() ? List.of() : audited(record, requireNonNullElse(label.group("event"), ""), name, time);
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

    /** An audit line stands for a whole tool call, so it gives two events unless it names one. */
    private static List<RecordedEvent> audited(LogRecord record, String event, String tool, String time) {
        List<RecordedEvent> entries = new ArrayList<>();
        boolean named = Catalogue.find(event).filter(EventSpec::isAboutTool).isPresent();
        for (String name : named ? List.of(event) : List.of("PreToolUse", "PostToolUse")) {
            ObjectNode input = Json.object().put(NAME, name).put("tool_name", tool);
            input.set("tool_input", record.json());
            ArrayNode reconstructed = input.putArray(RecordedEvent.RECONSTRUCTED_KEY);
            if (!named) {
                input.put("tool_use_id", "line-" + record.line());
                reconstructed.add("tool_use_id");
            }
            if (name.equals("PostToolUse")) {
                input.putObject("tool_response");
                reconstructed.add("tool_response");
            }
            entries.add(entry(record, input, time));
        }
        return entries;
    }

    private static RecordedEvent entry(LogRecord record, ObjectNode input, String time) {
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
        List<String> reconstructed = input.has(RecordedEvent.RECONSTRUCTED_KEY)
                ? Json.texts(input.remove(RecordedEvent.RECONSTRUCTED_KEY))
                : List.of();
        var entry = new RecordedEvent(event, record.file(), record.line(), time, reconstructed);
        return entry.session().isEmpty()
                ? entry.withReconstructed("session_id", TranscriptRows.stem(record.file()))
                : entry;
    }

    private static String timeIn(JsonNode json) {
        return TIMES.stream()
                .filter(json::has)
                .map(key -> json.get(key).asText())
                .findFirst()
                .orElse("");
    }
}
