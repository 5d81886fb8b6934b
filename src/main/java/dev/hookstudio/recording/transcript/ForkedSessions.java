package dev.hookstudio.recording.transcript;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.recording.LogRecordReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;

/**
 * Finds the rows that a forked session copied from its parent, so that they are replayed once. Transcripts with the
 * same first row form a family. Only a family's rows are remembered, so a history without forks needs no memory.
 */
public final class ForkedSessions {
    private static final int ROWS_TO_FIRST_MESSAGE = 200;

    /** The first row with an id, and when the file was begun. */
    private record TranscriptStart(Path file, String firstRow, boolean markedAsFork, String startTime) {}

    private static final class RelatedTranscripts {
        final Map<String, String> sessionsByRow = new HashMap<>();
        int unread;
    }

    private final Map<Path, TranscriptStart> openings = new HashMap<>();
    private final Map<String, RelatedTranscripts> families = new HashMap<>();

    /** The same files, with each parent before its forks. */
    public List<Path> parentsFirst(List<Path> files) {
        if (files.size() < 2) {
            return files;
        }
        Map<String, Queue<TranscriptStart>> byFirstRow = new HashMap<>();
        Comparator<TranscriptStart> age = Comparator.comparing(TranscriptStart::markedAsFork)
                .thenComparing(TranscriptStart::startTime)
                .thenComparingLong(opening -> opening.file().toFile().lastModified())
                .thenComparing(TranscriptStart::file);
        for (Path file : files) {
            opening(file).ifPresent(opening -> {
                openings.put(file, opening);
                byFirstRow
                        .computeIfAbsent(opening.firstRow(), row -> new PriorityQueue<>(age))
                        .add(opening);
                families.computeIfAbsent(opening.firstRow(), row -> new RelatedTranscripts()).unread++;
            });
        }
        List<Path> ordered = new ArrayList<>();
        for (Path file : files) {
            TranscriptStart opening = openings.get(file);
            ordered.add(
                    opening == null
                            ? file
                            : requireNonNull(byFirstRow.get(opening.firstRow()))
                                    .remove()
                                    .file());
        }
        return ordered;
    }

    /** Tests whether a row is a copy. Call it just before reading the file. */
    public Predicate<JsonNode> copiesIn(Path file) {
        TranscriptStart opening = openings.get(file);
        RelatedTranscripts family = opening == null ? null : families.get(opening.firstRow());
        if (opening == null || family == null) {
            return row -> false;
        }
        if (--family.unread == 0) {
            families.remove(opening.firstRow());
            if (family.sessionsByRow.isEmpty()) {
                return row -> false;
            }
        }
        return row -> {
            String session = row.path("sessionId").asText();
            return row.hasNonNull("uuid")
                    && !family.sessionsByRow
                            .computeIfAbsent(identity(row), id -> session)
                            .equals(session);
        };
    }

    /** The rows before the first message are not copied, so their time tells a fork from its parent. */
    private static Optional<TranscriptStart> opening(Path file) {
        JsonNode first = LogRecordReader.firstRow(file, ROWS_TO_FIRST_MESSAGE, row -> row.hasNonNull("uuid"));
        if (first.isEmpty()) {
            return Optional.empty();
        }
        JsonNode timed = LogRecordReader.firstRow(
                file,
                row -> row.hasNonNull("uuid") || !row.path("timestamp").asText().isEmpty());
        return Optional.of(new TranscriptStart(
                file,
                identity(first),
                first.has("forkedFrom"),
                timed.path("timestamp").asText()));
    }

    private static String identity(JsonNode row) {
        return row.path("uuid").asText() + row.path("timestamp").asText();
    }
}
