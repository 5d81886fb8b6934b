package dev.hookstudio.recording.transcript;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.recording.LogRecord;
import dev.hookstudio.recording.LogRecordReader;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.SkipListener;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one session's transcript, and those of its subagents, while Claude Code writes them. */
public final class LiveTranscript {
    /** Is told after each row what it has added or changed. */
    public interface RowListener {
        /**
         * An event keeps its {@link RecordedEvent#event} object from the first time that it is pending.
         *
         * @param settled the events that will not change any more
         * @param pending all that later rows may still add to, or withdraw
         */
        void update(List<RecordedEvent> settled, List<RecordedEvent> pending) throws InterruptedException;
    }

    private final Path file;
    private final SkipListener skips;
    private final Predicate<JsonNode> isCopy;
    /** The session's own file comes first. */
    private final Map<Path, GrowingFile> files = new LinkedHashMap<>();

    private final List<RecordedEvent> settled = new ArrayList<>();
    private @Nullable Transcript transcript;

    /** @param isCopy tests whether a fork copied the row from a session that was already read */
    public LiveTranscript(Path file, SkipListener skips, Predicate<JsonNode> isCopy) {
        this.file = file;
        this.skips = skips;
        this.isCopy = isCopy;
        files.put(file, new GrowingFile(file));
    }

    /** Reads the lines that were finished since the last time. Returns false if a file was cut short or removed. */
    public boolean catchUp(RowListener listener) throws IOException, InterruptedException {
        for (File agent : requireNonNullElse(AgentFiles.folderOf(file).toFile().listFiles(), new File[0])) {
            if (AgentFiles.isAgentFile(agent.toPath()) && agent.isFile()) {
                files.computeIfAbsent(agent.toPath(), GrowingFile::new);
            }
        }
        for (GrowingFile growing : files.values()) {
            if (!growing.lines.look()) {
                return false;
            }
            growing.advance();
        }
        for (GrowingFile next = earliest(); next != null; next = earliest()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            read(requireNonNull(next.row), listener);
            next.advance();
        }
        return true;
    }

    /** The file whose next row is the oldest, so that a subagent's rows come between its call and the result. */
    private @Nullable GrowingFile earliest() {
        GrowingFile earliest = null;
        for (GrowingFile growing : files.values()) {
            if (growing.row != null && (earliest == null || growing.time().compareTo(earliest.time()) < 0)) {
                earliest = growing;
            }
        }
        return earliest;
    }

    private void read(LogRecord row, RowListener listener) throws InterruptedException {
        if (!Transcript.isTranscriptRow(row.json())) {
            return;
        }
        if (transcript == null) {
            var start = new LogRecord(file, row.line(), "", row.json());
            transcript = new Transcript(start, Recording.EventSink.of(skips, settled::add), isCopy, new AgentFiles());
        }
        transcript.read(row);
        listener.update(List.copyOf(settled), transcript.pending());
        settled.clear();
    }

    private final class GrowingFile {
        final WholeLines lines;
        private final LogRecordReader records;

        /** The next row; null if there is none yet. */
        @Nullable
        LogRecord row;

        GrowingFile(Path path) {
            this.lines = new WholeLines(path);
            this.records = LogRecordReader.of(path, lines, skips::skipped);
        }

        void advance() throws IOException {
            row = records.next();
        }

        /** Claude Code writes all times in UTC and in one width, so they sort as text. */
        String time() {
            return requireNonNull(row).json().path("timestamp").asText();
        }
    }
}
