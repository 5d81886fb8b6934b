package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one file, telling its form from each record's content. */
final class LogFile implements Recording.EventSink {
    /** So many bad records before the first good one mean that the file is something else. */
    private static final int PATIENCE = 10_000;

    private final Path file;
    private final Recording.EventSink listener;

    private final Predicate<JsonNode> isCopy;
    /** Held back until an event shows that the file is a recording. */
    private final List<Unreadable> early = new ArrayList<>();

    private @Nullable Transcript transcript;
    private boolean hasEvents;

    LogFile(Path file, Recording.EventSink listener, Predicate<JsonNode> isCopy) {

        this.isCopy = isCopy;
        this.file = file;
        this.listener = listener;
    }

    /** Returns why the file is no recording, if it is none. */
    Optional<String> read() throws InterruptedException {
        try (Frames frames = Frames.open(file, this::skipped)) {
            while (readNext(frames)) {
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
    public void skipped(Unreadable record) {
        if (hasEvents) {
            listener.skipped(record);
        } else if (early.size() < PATIENCE) {
            early.add(record);
        } else {
            throw new NoRecording();
        }
    }

    /** Returns the record's size, or 0 at the end. Not holding the record lets a huge one go before the next is parsed. */
    private boolean readNext(Frames frames) throws IOException, InterruptedException {
        Frame frame = frames.next();
        if (frame != null) {
            read(frame);
        }
        return frame != null;
    }

    private void read(Frame frame) throws InterruptedException {
        ObjectNode json = frame.json();
        List<RecordedEvent> inputs;
        try {
            inputs = HookInputs.read(frame);
        } catch (InputException malformed) {
            skipped(frame.unreadable(String.valueOf(malformed.getMessage())));
            return;
        }
        for (RecordedEvent entry : inputs) {
            accept(entry);
        }
        if (inputs.isEmpty() && Transcript.reads(json)) {
            if (transcript != null && !transcript.owns(json)) {
                transcript.end();
                transcript = null;
            }
            transcript = transcript != null ? transcript : new Transcript(frame, this, isCopy);
            transcript.read(frame);
        } else if (inputs.isEmpty() && (!json.path("type").isTextual() || (hasEvents && transcript == null))) {
            // Transcripts are full of other types of row, and gain more with each release.
            skipped(frame.unreadable("the record is neither a hook input nor a transcript row"));
        }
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
