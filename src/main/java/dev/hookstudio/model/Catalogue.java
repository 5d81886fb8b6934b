package dev.hookstudio.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Claude Code's events and tools, from one data file. A new event is a new row there. */
public final class Catalogue {
    private static final JsonNode DATA = Json.parse(Resources.text(Catalogue.class, "catalogue.json"));
    private static final Map<String, EventSpec> EVENTS = new LinkedHashMap<>();

    static {
        DATA.path("events").forEachEntry((name, row) -> EVENTS.put(name, spec(name, row)));
    }

    private Catalogue() {}

    /** The Claude Code release that the engine was checked against. */
    public static String release() {
        return DATA.path("release").asText();
    }

    public static List<EventSpec> events() {
        return List.copyOf(EVENTS.values());
    }

    public static List<String> names() {
        return List.copyOf(EVENTS.keySet());
    }

    public static Optional<EventSpec> find(String name) {
        return Optional.ofNullable(EVENTS.get(name));
    }

    public static EventSpec get(String name) {
        return requireNonNull(EVENTS.get(name), name);
    }

    /** The tools that have a sample input. */
    public static List<String> sampleTools() {
        return Json.keys(DATA.path("toolSamples"));
    }

    /** The known fields of a tool's {@code input} or {@code response}, most important first. */
    public static List<String> toolFields(String tool, String part) {
        return Json.keys(DATA.path("toolSamples").path(tool).path(part));
    }

    /** The fields that the input of any event may have. */
    public static List<String> commonFields() {
        return Json.texts(DATA.path("commonFields"));
    }

    /** The input fields of an event, apart from the {@link #commonFields}. */
    public static List<String> ownFields(EventSpec spec) {
        return Stream.concat(
                        Json.keys(spec.sample()).stream(),
                        Json.texts(DATA.path("events").path(spec.name()).path("moreInput")).stream())
                .toList();
    }

    /** Whether a value has the shape of the response of the event's tool, as far as that is known. */
    public static boolean fitsResponse(HookEvent event, JsonNode value) {
        JsonNode known = DATA.path("toolSamples").path(event.tool());
        JsonNode response =
                known.has("response") ? known.path("response") : event.input().path("tool_response");
        if (!response.isObject()) {
            return response.isMissingNode() || response.getNodeType() == value.getNodeType();
        }
        return value.isObject()
                && Json.texts(known.path("responseNeeds")).stream().allMatch(value::has)
                && (response.isEmpty() || response.propertyStream().anyMatch(field -> value.has(field.getKey())))
                && response.propertyStream()
                        .allMatch(field -> !value.has(field.getKey())
                                || value.path(field.getKey()).getNodeType()
                                        == field.getValue().getNodeType());
    }

    /** A text that the event's tool requires, and that the call has but its rewritten input lacks. */
    public static Optional<String> lostInRewrite(HookEvent event, JsonNode rewritten) {
        return Json.texts(DATA.path("toolSamples").path(event.tool()).path("inputNeeds")).stream()
                .filter(field ->
                        event.toolInput().has(field) && !rewritten.path(field).isTextual())
                .findFirst();
    }

    /** A realistic input in a project. The tool matters to tool events only. */
    public static HookEvent sample(EventSpec spec, String tool, Path project) {
        ObjectNode input = Json.object()
                .put("session_id", "00000000-0000-4000-8000-000000000000")
                .put("cwd", "${PROJECT}")
                .put("permission_mode", "default")
                .put("hook_event_name", spec.name());
        input.setAll((ObjectNode) spec.sample());
        if (spec.isAboutTool()) {
            JsonNode known = DATA.path("toolSamples").path(tool);
            input.put("tool_name", tool).set("tool_input", known.has("input") ? known.get("input") : Json.object());
            if (input.has("tool_response") && known.has("response")) {
                input.set("tool_response", known.get("response"));
            }
        }
        return new HookEvent((ObjectNode) Json.mapTexts(input, text -> text.replace("${PROJECT}", project.toString())));
    }

    private static EventSpec spec(String name, JsonNode row) {
        String matcher = row.path("matcher").asText();
        Set<EventSpec.Trait> traits = EnumSet.noneOf(EventSpec.Trait.class);
        row.path("traits").forEach(trait -> traits.add(EventSpec.Trait.valueOf(trait.asText())));
        List<Field> output = new ArrayList<>();
        row.path("output")
                .forEachEntry((field, kind) -> output.add(
                        kind.isArray()
                                ? new Field(field, Field.JsonType.TEXT, false, Json.texts(kind), "")
                                : Field.optional(field, Field.JsonType.valueOf(kind.asText()), "")));
        return new EventSpec(
                name,
                row.path("group").asText(),
                row.path("when").asText(),
                matcher,
                Json.texts(matcher.equals("tool_name") ? DATA.path("tools") : row.path("values")),
                EventSpec.BlockEffect.valueOf(row.path("block").asText("NOTHING")),
                row.path("blockText").asText("Nothing: this event cannot be blocked."),
                EventSpec.Audience.valueOf(row.path("reasonTo").asText("NOBODY")),
                List.copyOf(output),
                Collections.unmodifiableSet(traits),
                row.path("timeout").asDouble(600),
                row.path("sample"));
    }
}
