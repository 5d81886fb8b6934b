package dev.hookstudio.recording;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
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
final class Forks {
    private static final int ROWS_TO_FIRST_MESSAGE = 200;

    /** The first row with an id, and when the file was begun. */
    private record Opening(Path file, String firstRow, boolean markedAsFork, String startTime) {}

    private static final class Family {
        final Map<String, String> sessionsByRow = new HashMap<>();
        int unread;
    }

    private final Map<Path, Opening> openings = new HashMap<>();
    private final Map<String, Family> families = new HashMap<>();

    /** The same files, with each parent before its forks. */
    List<Path> parentsFirst(List<Path> files) {
        if (files.size() < 2) {
            return files;
        }
        Map<String, Queue<Opening>> byFirstRow = new HashMap<>();
        Comparator<Opening> age = Comparator.comparing(Opening::markedAsFork)
                .thenComparing(Opening::startTime)
                .thenComparingLong(opening -> opening.file().toFile().lastModified())
                .thenComparing(Opening::file);
        for (Path file : files) {
            opening(file).ifPresent(opening -> {
                openings.put(file, opening);
                byFirstRow
                        .computeIfAbsent(opening.firstRow(), row -> new PriorityQueue<>(age))
                        .add(opening);
                families.computeIfAbsent(opening.firstRow(), row -> new Family()).unread++;
            });
        }
        List<Path> ordered = new ArrayList<>();
        for (Path file : files) {
            Opening opening = openings.get(file);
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
    Predicate<JsonNode> copiesIn(Path file) {
        Opening opening = openings.get(file);
        Family family = opening == null ? null : families.get(opening.firstRow());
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
    private static Optional<Opening> opening(Path file) {
        JsonNode first = Frames.firstRow(file, ROWS_TO_FIRST_MESSAGE, row -> row.hasNonNull("uuid"));
        if (first.isEmpty()) {
            return Optional.empty();
        }
        JsonNode timed = Frames.firstRow(
                file,
                row -> row.hasNonNull("uuid") || !row.path("timestamp").asText().isEmpty());
        return Optional.of(new Opening(
                file,
                identity(first),
                first.has("forkedFrom"),
                timed.path("timestamp").asText()));
    }

    private static String identity(JsonNode row) {
        return row.path("uuid").asText() + row.path("timestamp").asText();
    }
}
