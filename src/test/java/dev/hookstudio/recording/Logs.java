package dev.hookstudio.recording;

import dev.hookstudio.config.save.SafeWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a log into lists. */
public record Logs(List<RecordedEvent> entries, List<UnreadableRecord> unreadable) implements Recording.EventSink {
    static final Path RECORDED = Path.of("src/test/resources/conformance/recordings");

    static Logs read(Path... paths) throws InterruptedException {
        var logs = new Logs(new ArrayList<>(), new ArrayList<>());
        Recording.of(paths).read(logs);
        return logs;
    }

    /** Single quotes stand for double ones. */
    public static Logs of(Path folder, String text) throws InterruptedException {
        SafeWriter.write(folder.resolve("log.jsonl"), text.replace('\'', '"'));
        return read(folder.resolve("log.jsonl"));
    }

    @Override
    public void accept(RecordedEvent entry) {
        entries.add(entry);
    }

    @Override
    public void skipped(UnreadableRecord record) {
        unreadable.add(record);
    }

    public List<String> titles() {
        return entries.stream().map(entry -> entry.event().title()).toList();
    }

    public List<RecordedEvent> named(String event) {
        return entries.stream()
                .filter(entry -> entry.event().name().equals(event))
                .toList();
    }

    List<Long> badLines() {
        return unreadable.stream().map(UnreadableRecord::line).toList();
    }
}
