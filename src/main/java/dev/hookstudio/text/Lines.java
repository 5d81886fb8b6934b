package dev.hookstudio.text;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Turns offsets into lines and columns, both counted from 1. */
public final class Lines {
    private final String text;
    private final int[] starts;
    /** Cached, because a minified file has all its findings on one long line. */
    private final Map<Integer, String> texts = new ConcurrentHashMap<>();

    public Lines(String text) {
        this.text = text;
        IntStream.Builder found = IntStream.builder().add(0);
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            found.add(at + 1);
        }
        this.starts = found.build().toArray();
    }

    public int line(int offset) {
        int found = Arrays.binarySearch(starts, Math.max(0, offset));
        return found >= 0 ? found + 1 : -found - 1;
    }

    public int column(int offset) {
        int start = start(line(offset));
        return Math.max(1, offset - start + (start == 0 && text.startsWith("\uFEFF") ? 0 : 1));
    }

    public String place(int offset) {
        return line(offset) + ":" + column(offset);
    }

    public int start(int line) {
        return line > starts.length ? text.length() : starts[Math.max(1, line) - 1];
    }

    public String text(int line) {
        return texts.computeIfAbsent(
                line,
                key -> Words.withoutBom(text.substring(start(line), start(line + 1)))
                        .stripTrailing());
    }

    /** The line end that new lines in this text should have. */
    public static String ending(String text) {
        int first = text.indexOf('\n');
        return first > 0 && text.charAt(first - 1) == '\r' ? "\r\n" : "\n";
    }

    static int startOf(String text, int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    /** The offset just past the end of the line that holds the offset. */
    static int endOf(String text, int offset) {
        int end = text.indexOf('\n', offset);
        return end < 0 ? text.length() : end + 1;
    }

    static String indentAt(String text, int offset) {
        int start = startOf(text, offset);
        int end = start;
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return text.substring(start, end);
    }
}
