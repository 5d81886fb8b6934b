package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One event of a recording.
 *
 * @param time as the recording wrote it; empty if it has none
 * @param reconstructed the fields that the recording does not hold, and that were filled in
 * @param outcome what the hooks decided at the time; null if the recording does not say
 */
public record Entry(
        HookEvent event,
        Path file,
        long line,
        String time,
        List<String> reconstructed,
        @Nullable Outcome outcome) {
    /** The key under which exported inputs keep their reconstructed fields. */
    static final String MARKS = "_reconstructed";

    /**
     * What really happened. A transcript tells a block from no block, but not allow from ask.
     *
     * @param answers what handlers answered, as the transcript has it
     */
    public record Outcome(boolean blocked, List<JsonNode> answers) {}

    public String session() {
        return event.text("session_id");
    }

    public Entry with(HookEvent other) {
        return new Entry(other, file, line, time, reconstructed, outcome);
    }

    /** Gives a field a value that the recording does not hold. */
    public Entry guessing(String field, String value) {
        List<String> fields = Stream.concat(reconstructed.stream(), Stream.of(field))
                .distinct()
                .toList();
        return new Entry(event.with(field, value), file, line, time, fields, outcome);
    }

    /** Audit logs and some transcripts name no folder. */
    public Entry inDefault(Path folder) {
        return event.text("cwd").isEmpty() ? guessing("cwd", folder.toString()) : this;
    }

    /** The hook input with its marks, in a form that reads back as a recording. */
    public JsonNode exported() {
        return (reconstructed.isEmpty() ? event : event.with(MARKS, Json.array(reconstructed))).input();
    }
}
