package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.recording.transcript.Transcript;
import dev.hookstudio.text.InputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one file, detecting the format from each record's content. */
final class LogFile implements Recording.EventSink {
    /** After this many bad records and no good one, the file is taken not to be a recording. */
    private static final int MAX_EARLY_BAD_RECORDS = 10_000;

    private static final Pattern SESSION_FILE = Pattern.compile("[\\p{XDigit}-]{36}\\.jsonl");

    private final Path file;
    private final Recording.EventSink listener;
    private final Predicate<JsonNode> isCopy;
    /** Held back until an event shows that the file is a recording. */
    private final List<UnreadableRecord> early = new ArrayList<>();

    private @Nullable Transcript transcript;
    private boolean hasEvents;

    LogFile(Path file, Recording.EventSink listener, Predicate<JsonNode> isCopy) {
        this.isCopy = isCopy;
        this.file = file;
        this.listener = listener;
    }

    /** Returns the reason if the file is not a recording. */
    Optional<String> read() throws InterruptedException {
        return readFrom(0);
    }

    /** Begins with the first whole line after so many bytes. */
    Optional<String> readFrom(long offset) throws InterruptedException {
        try (InputStream in = Files.newInputStream(file)) {
            if (offset > 0) {
                in.skipNBytes(offset);
            }
            InputStream lines = offset > 0 ? afterLineEnd(new BufferedInputStream(in)) : in;
            LogRecordReader records = LogRecordReader.of(file, lines, this::skipped);
            while (readNext(records)) {
                Recording.stopIfInterrupted();
            }
        } catch (IOException e) {
            if (hasEvents) {
                throw InputException.of(file, e);
            }
            return Optional.of(String.valueOf(InputException.of(file, e).getMessage()));
        } catch (NoRecording e) {
            return Optional.of(refusal());
        }
        if (transcript != null) {
            transcript.end();
        }
        return hasEvents ? Optional.empty() : Optional.of(refusal());
    }

    /** After reading: whether it is a session that never began. Claude Code leaves many such files. */
    boolean isUnusedSession() {
        return !hasEvents
                && early.isEmpty()
                && SESSION_FILE.matcher(String.valueOf(file.getFileName())).matches();
    }

    @Override
    public void accept(RecordedEvent entry) throws InterruptedException {
        Recording.stopIfInterrupted();
        if (!hasEvents) {
            hasEvents = true;
            early.forEach(listener::skipped);
        }
        listener.accept(entry);
    }

    @Override
    public void skipped(UnreadableRecord record) {
        if (hasEvents) {
            listener.skipped(record);
        } else if (early.size() < MAX_EARLY_BAD_RECORDS) {
            early.add(record);
        } else {
            throw new NoRecording();
        }
    }

    /**
     * Returns false at the end. It is a separate method so that a huge record can be freed before the next is parsed.
     */
    private boolean readNext(LogRecordReader records) throws IOException, InterruptedException {
        LogRecord record = records.next();
        if (record != null) {
            read(record);
        }
        return record != null;
    }

    private void read(LogRecord record) throws InterruptedException {
        ObjectNode json = record.json();
        List<RecordedEvent> inputs;
        try {
            inputs = HookInputs.read(record);
        } catch (InputException malformed) {
            skipped(record.unreadable(String.valueOf(malformed.getMessage())));
            return;
        }
        for (RecordedEvent entry : inputs) {
            accept(entry);
        }
        if (inputs.isEmpty() && Transcript.isTranscriptRow(json)) {
            if (transcript != null && !transcript.owns(json)) {
                transcript.end();
                transcript = null;
            }
            transcript = transcript != null ? transcript : new Transcript(record, this, isCopy);
            transcript.read(record);
        } else if (inputs.isEmpty() && (!json.path("type").isTextual() || (hasEvents && transcript == null))) {
            // Unknown row types in a transcript are not reported, because each release adds some.
            skipped(record.unreadable("the record is neither a hook input nor a transcript row"));
        }
    }

    private static InputStream afterLineEnd(InputStream in) throws IOException {
        int next;
        do {
            next = in.read();
        } while (next != '\n' && next >= 0);
        return in;
    }

    private String refusal() {
        return file + ": no hook events in it"
                + (early.isEmpty()
                        ? ""
                        : " (line " + early.get(0).line() + ": " + early.get(0).why() + ")");
    }

    private static final class NoRecording extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
