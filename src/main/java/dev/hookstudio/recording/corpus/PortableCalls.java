package dev.hookstudio.recording.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Relocation;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Converts recorded calls to the corpus's machine-independent form, and back. */
public final class PortableCalls {
    private static final String PROJECT = "${HOOK_STUDIO_PROJECT}";
    private static final String HOME = "${HOOK_STUDIO_HOME}";

    private final Places places;
    private final LocalPaths paths;
    private final Relocation relocation;

    public PortableCalls(Places places) {
        this.places = places;
        this.relocation = new Relocation(places.project());
        this.paths = new LocalPaths(places, PROJECT, HOME);
    }

    /**
     * Empty unless the event is a tool call. Pass every event, because a session's first one identifies its project.
     */
    public Optional<ObjectNode> of(RecordedEvent entry) {
        HookEvent event = relocation.apply(entry).event();
        if (!event.name().equals("PreToolUse")) {
            return Optional.empty();
        }
        ObjectNode call = Json.object().put("tool_name", event.tool());
        call.set("tool_input", event.toolInput().isObject() ? input(event.toolInput()) : Json.object());
        String folder = paths.apply(event.cwd());
        if (folder.startsWith(PROJECT + "/")) {
            call.put("cwd", folder);
        }
        Stream.of("permission_mode", "agent_type")
                .filter(field -> !event.text(field).isEmpty())
                .forEach(field -> call.put(field, event.text(field)));
        if (event.input().has("agent_id")) {
            call.put("agent_id", "subagent");
        }
        return Optional.of(call);
    }

    /**
     * Each tool gets its own session, so that a Skill call does not activate hooks for calls that merely sort after it.
     */
    public RecordedEvent restored(ObjectNode call, Path file, long line) {
        var input = (ObjectNode) Json.mapTexts(
                call,
                text -> text.replace(PROJECT, places.project().toString())
                        .replace(HOME, places.home().toString()));
        var event = new HookEvent(input).with("hook_event_name", "PreToolUse");
        return new RecordedEvent(event, file, line, "", List.of())
                .withReconstructed("session_id", "corpus-" + event.tool())
                .withReconstructed("tool_use_id", "corpus-" + line)
                .withDefaultCwd(places.project());
    }

    private JsonNode input(JsonNode recorded) {
        var input = (ObjectNode) Secrets.mask(Json.mapTexts(recorded, paths));
        if (Secrets.isSecretFile(input.path("file_path").asText())) {
            Stream.of("content", "old_string", "new_string")
                    .filter(input::has)
                    .forEach(field -> input.put(field, Secrets.MASK));
            input.path("edits").forEach(edit -> {
                if (edit instanceof ObjectNode texts) {
                    texts.put("old_string", Secrets.MASK).put("new_string", Secrets.MASK);
                }
            });
        }
        return input;
    }
}
