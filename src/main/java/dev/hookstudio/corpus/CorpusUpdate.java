package dev.hookstudio.corpus;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a recording would add to a project's corpus. Making one writes nothing.
 *
 * @param before the text that it was made from; empty if there was none
 * @param added the new lines, in the file's order
 * @param rewritten how many lines of version 1 were taken like a recording's events
 */
public record CorpusUpdate(
        Path file, String before, String after, List<String> added, int total, int rewritten, CorpusGaps gaps) {
    /**
     * Where the corpus falls short of the recording.
     *
     * @param leftOut where the events are that get their answer only with private text
     * @param unproven new lines to which some hook gave no certain answer
     * @param untried events that a slow hook was not run for
     */
    public record CorpusGaps(List<String> leftOut, int unproven, int untried, int tooLarge, int unreadable) {}

    private static final int MAX_PLACES = 5;

    public boolean changesFile() {
        return !after.equals(before);
    }

    /** Writes exactly what was previewed. Throws if the file has changed since. */
    public void write(Drafts.UndoStep step) {
        if (!step.text(file).orElse("").equals(before)) {
            throw new InputException(file + ": it has changed meanwhile, so nothing was written");
        }
        if (changesFile()) {
            step.write(file, after);
        }
    }

    public String headline() {
        return Words.count(added.size(), "new event") + ", " + total + " in all.";
    }

    /** What else the user should know, as sentences. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (rewritten > 0) {
            notes.add("Rewritten from version 1 to version 2, with stand-ins: " + Words.count(rewritten, "line")
                    + ". Git's history keeps the old text, so change any password that was in it.");
        }
        if (gaps.unproven() > 0) {
            notes.add("Unproven: " + Words.count(gaps.unproven(), "event")
                    + ". A hook could not run or failed, so it may answer the stand-ins otherwise than the real text.");
        }
        if (!gaps.leftOut().isEmpty()) {
            notes.add("Left out: " + Words.count(gaps.leftOut().size(), "event")
                    + " whose answer depends on private text. A saved case with a harmless example can test that.");
            gaps.leftOut().stream().limit(MAX_PLACES).forEach(place -> notes.add("  " + place));
        }
        if (gaps.untried() > 0) {
            notes.add("Not tried: " + Words.count(gaps.untried(), "event") + " like one for which a hook was slow.");
        }
        if (gaps.tooLarge() > 0) {
            notes.add("Left out for being over 64 KiB: " + Words.count(gaps.tooLarge(), "event") + ".");
        }
        if (gaps.unreadable() > 0) {
            notes.add("Skipped: " + Words.count(gaps.unreadable(), "unreadable record") + ".");
        }
        return notes;
    }
}
