package dev.hookstudio.recording.corpus;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * What a recording would add to a project's corpus. Making one writes nothing.
 *
 * @param before the text that it was made from; empty if there was none
 * @param added the new lines, in the file's order
 * @param tooLarge how many calls were left out for their size
 */
public record CorpusUpdate(
        Path file, String before, String after, List<String> added, int total, int tooLarge, int unreadable) {
    public static CorpusUpdate of(Places places, String before, Recording recording, Consumer<UnreadableRecord> skipped)
            throws InterruptedException {
        Corpus corpus = Corpus.parse(Corpus.fileOf(places), before);
        var portable = new PortableCalls(places);
        var reader = new Recording.EventSink() {
            int tooLarge;
            int unreadable;

            @Override
            public void accept(RecordedEvent entry) {
                portable.of(entry).ifPresent(call -> {
                    if (Json.compact(call).length() > Corpus.MAX_CALL_CHARS) {
                        tooLarge++;
                    } else {
                        corpus.add(call);
                    }
                });
            }

            @Override
            public void skipped(UnreadableRecord record) {
                unreadable++;
                skipped.accept(record);
            }
        };
        recording.read(places, reader);
        List<String> added = corpus.calls().stream()
                .filter(call -> call.line() == 0)
                .map(call -> Json.compact(call.json()))
                .toList();
        String after = added.isEmpty()
                ? before
                : before.contains("\r\n") ? corpus.text().replace("\n", "\r\n") : corpus.text();
        return new CorpusUpdate(
                corpus.file(), before, after, added, corpus.calls().size(), reader.tooLarge, reader.unreadable);
    }

    /** Writes exactly what was previewed. Throws if the file has changed since. */
    public void write(Drafts.UndoStep step) {
        if (!step.text(file).orElse("").equals(before)) {
            throw new InputException(file + ": it has changed meanwhile, so nothing was written");
        }
        if (!added.isEmpty()) {
            step.write(file, after);
        }
    }

    public String headline() {
        return Words.count(added.size(), "new call") + ", " + total + " in all."
                + (tooLarge == 0 ? "" : " Left out for being over 64 KiB: " + Words.count(tooLarge, "call") + ".")
                + (unreadable == 0 ? "" : " Skipped: " + Words.count(unreadable, "unreadable record") + ".");
    }
}
