package dev.hookstudio.recording.corpus;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.LocalPaths;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Takes what belongs to one machine and one session out of an event, and puts this machine's back. It masks nothing. */
public final class PortableEvents {
    private static final Set<String> OF_ONE_SESSION =
            Set.of("tool_use_id", "agent_id", "agent_transcript_path", "duration_ms", "permission_suggestions");

    private final Places places;
    private final LocalPaths paths;

    public PortableEvents(Places places) {
        this.places = places;
        this.paths = LocalPaths.portable(places);
    }

    /**
     * The fields that a corpus stores, with placeholders for folders.
     *
     * @param event one whose paths have been relocated to this project
     */
    public ObjectNode of(HookEvent event) {
        ObjectNode portable = Json.object().put("hook_event_name", event.name());
        Stream<String> own = Catalogue.find(event.name()).stream().flatMap(spec -> Catalogue.ownFields(spec).stream());
        Stream.concat(own, Stream.of("permission_mode", "agent_type"))
                .filter(field -> event.input().has(field) && !OF_ONE_SESSION.contains(field))
                .forEach(
                        field -> portable.set(field, Json.mapTexts(event.input().get(field), paths)));
        if (!event.tool().isEmpty() && !event.toolInput().isObject()) {
            portable.putObject("tool_input");
        }
        String folder = paths.apply(event.cwd());
        if (folder.startsWith(LocalPaths.PROJECT + "/")) {
            portable.put("cwd", folder);
        }
        if (event.input().has("agent_id")) {
            portable.put("agent_id", "subagent");
        }
        return portable;
    }

    /**
     * Each tool, and each event without one, gets its own session, so that a Skill call does not activate hooks for
     * calls that merely sort after it.
     */
    public RecordedEvent restored(ObjectNode portable, Path file, long line) {
        var event = new HookEvent((ObjectNode) Json.mapTexts(
                portable,
                text -> text.replace(LocalPaths.PROJECT, places.project().toString())
                        .replace(LocalPaths.HOME, places.home().toString())));
        RecordedEvent entry = new RecordedEvent(event, file, line, "", List.of())
                .withReconstructed("session_id", "corpus-" + (event.tool().isEmpty() ? event.name() : event.tool()))
                .withDefaultCwd(places.project());
        return event.tool().isEmpty() ? entry : entry.withReconstructed("tool_use_id", "corpus-" + line);
    }
}
