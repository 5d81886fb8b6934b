package dev.hookstudio.text;

/** A range of chars, the end excluded. */
public record Span(int start, int end) {
    public static Span at(int offset) {
        return new Span(offset, offset);
    }

    /** From this span's start to the other's end. */
    public Span through(Span last) {
        return new Span(start, last.end);
    }

    public boolean contains(int offset) {
        return start <= offset && offset <= end;
    }

    public String of(String text) {
        return text.substring(start, end);
    }
}
