package dev.hookstudio.text;

import static java.util.Objects.requireNonNull;

/** Text that does not parse, with the offset at which it goes wrong. */
public final class SyntaxException extends InputException {
    private static final long serialVersionUID = 1L;
    private final int offset;

    public SyntaxException(int offset, String message) {
        super(message);
        this.offset = offset;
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
