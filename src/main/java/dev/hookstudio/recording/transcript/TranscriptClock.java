package dev.hookstudio.recording.transcript;

import dev.hookstudio.recording.LogRecord;
import dev.hookstudio.recording.LogRecordReader;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Finds how many lines a transcript had at a given time, for events from another log. */
public final class TranscriptClock {
    private final NavigableMap<Instant, Long> linesByTime = new TreeMap<>();

    private TranscriptClock() {}

    public static TranscriptClock of(Path transcript) {
        var clock = new TranscriptClock();
        try (LogRecordReader records = LogRecordReader.open(transcript, skipped -> {})) {
            Instant latest = Instant.MIN;
            for (LogRecord record = records.next(); record != null; record = records.next()) {
                // Rows are not written strictly in the order of their times.
                Instant time = instant(record.json().path("timestamp").asText());
                latest = time.isAfter(latest) ? time : latest;
                clock.linesByTime.put(latest, record.line());
            }
        } catch (IOException e) {
            throw InputException.of(transcript, e);
        }
        return clock;
    }

    /** Returns 0 if the time is unknown, because any row might be later than the event. */
    public long linesAt(String time) {
        Instant at = instant(time);
        // A time in whole seconds was rounded down, so include that whole second.
        Map.Entry<Instant, Long> last = linesByTime.floorEntry(time.contains(".") ? at : at.plusMillis(999));
        return last == null || at.equals(Instant.MIN) ? 0 : last.getValue();
    }

    public static Optional<Instant> parse(String time) {
        try {
            return time.isEmpty()
                    ? Optional.empty()
                    : Optional.of(OffsetDateTime.parse(time).toInstant());
        } catch (DateTimeParseException unknown) {
            return Optional.empty();
        }
    }

    private static Instant instant(String time) {
        return parse(time).orElse(Instant.MIN);
    }
}
