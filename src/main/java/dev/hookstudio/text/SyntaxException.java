package dev.hookstudio.text;

import static java.util.Objects.requireNonNull;

/** Text that does not parse, with the offset at which it goes wrong. */
public final class SyntaxException extends InputException {
    private static final long serialVersionUID = 1L;
    private final int offset;
    private final boolean pastLimit;

    public SyntaxException(int offset, String message) {
        this(offset, message, false);
    }

    private SyntaxException(int offset, String message, boolean pastLimit) {
        super(message);
        this.offset = offset;
        this.pastLimit = pastLimit;
    }

    static SyntaxException pastLimit(int offset, String what) {
        return new SyntaxException(offset, "past a limit of the studio: " + what, true);
    }

    /** True if the text exceeds a limit of the studio. Claude Code may still be able to read it. */
    public boolean isPastLimit() {
        return pastLimit;
    }

    public int offset() {
        return offset;
    }

    public String problem() {
        return requireNonNull(getMessage());
    }

    public InputException in(Object file, String text) {
        return new InputException(file + ":" + new Lines(text).place(offset) + ": " + problem(), this);
    }
}
