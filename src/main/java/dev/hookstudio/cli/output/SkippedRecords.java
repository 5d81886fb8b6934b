package dev.hookstudio.cli.output;

import dev.hookstudio.recording.SkipListener;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.text.Words;
import java.util.function.UnaryOperator;

/** Warns about unreadable records, up to a limit so that a corrupt file cannot flood the terminal. */
public final class SkippedRecords implements SkipListener {
    private static final int MAX_LISTED = 100;
    private final Terminal terminal;
    private final UnaryOperator<String> shown;
    private int count;

    public SkippedRecords(Terminal terminal) {
        this(terminal, UnaryOperator.identity());
    }

    /** @param shown masks a warning, for output that is meant to be pasted */
    public SkippedRecords(Terminal terminal, UnaryOperator<String> shown) {
        this.terminal = terminal;
        this.shown = shown;
    }

    @Override
    public void ignored(String why) {
        terminal.warn(shown.apply(why));
    }

    @Override
    public void skipped(UnreadableRecord record) {
        if (++count <= MAX_LISTED) {
            terminal.warn(shown.apply(record.toString()));
        }
    }

    public void end() {
        if (count > 0) {
            terminal.warn("Skipped " + Words.count(count, "unreadable record")
                    + (count > MAX_LISTED ? "; the first " + MAX_LISTED + " are listed." : "."));
        }
    }
}
