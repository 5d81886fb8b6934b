package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.transcript.TranscriptClock;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One event of a recording.
 *
 * @param time as the recording wrote it; empty if it has none
 * @param reconstructed the fields that the recording does not hold, and that were filled in
 * @param recorded what became of it at the time; null if the recording does not say
 * @param answers what handlers answered then, as the transcript has it
 * @param midTurn whether it is a prompt that was typed while Claude worked, and so begins no turn
 */
public record RecordedEvent(
        HookEvent event,
        Path file,
        long line,
        String time,
        List<String> reconstructed,
        @Nullable RecordedOutcome recorded,
        List<JsonNode> answers,
        boolean midTurn) {
    /** The key under which exported inputs keep their reconstructed fields. */
    static final String RECONSTRUCTED_KEY = "_reconstructed";

    public RecordedEvent(HookEvent event, Path file, long line, String time, List<String> reconstructed) {
        this(event, file, line, time, reconstructed, null, List.of(), false);
    }

    /**
     * False if a rule denied the call before any hook saw it. It is still replayed, because other rules might allow it.
     */
    public boolean reachedHooks() {
        return recorded == null || recorded.course() != RecordedOutcome.Disposition.DENIED_BEFORE_HOOKS;
    }

    public boolean wasBlockedByHook() {
        return recorded != null && recorded.blockedByHook();
    }

    public RecordedEvent with(@Nullable RecordedOutcome result) {
        return new RecordedEvent(event, file, line, time, reconstructed, result, answers, midTurn);
    }

    public RecordedEvent withAnswer(JsonNode answer) {
        List<JsonNode> all = Stream.concat(answers.stream(), Stream.of(answer)).toList();
        return new RecordedEvent(event, file, line, time, reconstructed, recorded, all, midTurn);
    }

    /** Empty if the recording has no time, or one without a date and a zone. */
    public Optional<Instant> instant() {
        return TranscriptClock.parse(time);
    }

    public RecordedEvent inMidTurn() {
        return new RecordedEvent(event, file, line, time, reconstructed, recorded, answers, true);
    }

    public String session() {
        return event.session();
    }

    /** A session that is resumed starts afresh, as a new process does. */
    public boolean endsSession() {
        return event.name().equals("SessionEnd");
    }

    public RecordedEvent with(HookEvent other) {
        return new RecordedEvent(other, file, line, time, reconstructed, recorded, answers, midTurn);
    }

    /** Fills in a field that the recording lacks, and marks it as reconstructed. */
    public RecordedEvent withReconstructed(String field, String value) {
        List<String> fields = Stream.concat(reconstructed.stream(), Stream.of(field))
                .distinct()
                .toList();
        return new RecordedEvent(event.with(field, value), file, line, time, fields, recorded, answers, midTurn);
    }

    /** Fills in a missing {@code cwd}: audit logs and some transcripts have none. */
    public RecordedEvent withDefaultCwd(Path folder) {
        return event.cwd().isEmpty() ? withReconstructed("cwd", folder.toString()) : this;
    }

    /** The hook input and its list of reconstructed fields, in a form that can be read back as a recording. */
    public JsonNode exported() {
        return (reconstructed.isEmpty() ? event : event.with(RECONSTRUCTED_KEY, Json.array(reconstructed))).input();
    }
}
