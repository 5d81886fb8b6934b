package dev.hookstudio.shell;

import dev.hookstudio.text.Span;
import java.util.ArrayList;
import java.util.List;

/** The place that the readers of one line have reached, and the constructs that they have met. */
final class ShellCursor {
    /** Stands for the end of the text, and for no closing character. */
    static final char END = '\uFFFF';

    private static final int MAX_DEPTH = 100;

    final String text;
    final List<Construct> constructs = new ArrayList<>();
    private int at;
    private int depth;

    ShellCursor(String text) {
        this.text = text;
    }

    int at() {
        return at;
    }

    void moveTo(int offset) {
        at = Math.min(offset, text.length());
    }

    void skip(int count) {
        moveTo(at + count);
    }

    char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : END;
    }

    boolean sees(String next) {
        return text.startsWith(next, at);
    }

    /** Whether there is more before the closing character. */
    boolean isBefore(char closing) {
        return at < text.length() && (closing == END || text.charAt(at) != closing);
    }

    int lineEnd() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    Span since(int start) {
        return new Span(start, at);
    }

    void note(Construct.Feature feature, Span span) {
        constructs.add(new Construct(feature, span));
    }

    /** Passes the character that closes what was opened at {@code start}. */
    void close(int start) {
        if (at == text.length()) {
            note(Construct.Feature.UNCLOSED, since(start));
        }
        skip(1);
    }

    /** Reads something that may hold its like. Past the limit, the rest of the text is skipped. */
    void nested(Runnable reading) {
        if (++depth > MAX_DEPTH) {
            note(Construct.Feature.TOO_DEEP, new Span(at, text.length()));
            at = text.length();
        }
        reading.run();
        depth--;
    }
}
