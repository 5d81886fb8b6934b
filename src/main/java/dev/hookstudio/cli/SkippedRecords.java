package dev.hookstudio.cli;

import dev.hookstudio.recording.SkipListener;
import dev.hookstudio.recording.Unreadable;
import dev.hookstudio.text.Words;

/** Warns of a recording's bad records, without letting a ruined file flood the terminal. */
final class SkippedRecords implements SkipListener {
    private static final int MAX_LISTED = 100;
    private final Terminal terminal;
    private int count;

    SkippedRecords(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void ignored(String why) {
        terminal.warn(why);
    }

    @Override
    public void skipped(Unreadable record) {
        if (++count <= MAX_LISTED) {
            terminal.warn(record.toString());
        }
    }

    void end() {
        if (count > 0) {
            terminal.warn("Skipped " + Words.count(count, "unreadable record")
                    + (count > MAX_LISTED ? "; the first " + MAX_LISTED + " are listed." : "."));
        }
    }
}
