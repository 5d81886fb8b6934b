package dev.hookstudio.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the JSON objects in a log: one per line, indented, back to back, in an array or after a label. It finds each
 * object's end before parsing it, so a torn or oversized record does not affect the others.
 */
public final class LogRecordReader implements Closeable {
    /** A record takes several times its size once it is parsed. */
    static final int MAX_BYTES = (int) Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 6);

    private static final int MAX_PREFIX = 400;
    private static final int MAX_KEY = 40;
    private static final int CHUNK = 1 << 17;

    private final Path file;
    private final InputStream in;
    private final int limit;
    private final Consumer<UnreadableRecord> skipped;
    private final ByteArrayOutputStream prefix = new ByteArrayOutputStream();
    private byte[] buffer = new byte[CHUNK];
    private int at;
    private int end;
    /** Where the current record begins; -1 if there is none, or it is too long to keep. */
    private int start = -1;

    private long line = 1;
    private int indent;
    private boolean inIndent = true;
    private long resumedLine;

    LogRecordReader(Path file, InputStream in, int limit, Consumer<UnreadableRecord> skipped) {
        this.file = file;
        this.in = in;
        this.limit = limit;
        this.skipped = skipped;
    }

    public static LogRecordReader open(Path file, Consumer<UnreadableRecord> skipped) throws IOException {
        return of(file, Files.newInputStream(file), skipped);
    }

    /** Reads a part of a file. If the stream grows after {@link #next} has returned null, reading goes on. */
    public static LogRecordReader of(Path file, InputStream part, Consumer<UnreadableRecord> skipped) {
        return new LogRecordReader(file, part, MAX_BYTES, skipped);
    }

    /** An empty object if the file has no such row, or cannot be read. */
    public static JsonNode firstRow(Path file, Predicate<JsonNode> wanted) {
        return firstRow(file, Long.MAX_VALUE, wanted);
    }

    /** Looks no further than the first {@code maxRows} rows. */
    public static JsonNode firstRow(Path file, long maxRows, Predicate<JsonNode> wanted) {
        if (!Files.isRegularFile(file)) {
            return Json.object();
        }
        try (LogRecordReader records = open(file, skipped -> {})) {
            LogRecord record = records.next();
            for (long rows = 0; record != null && rows < maxRows; rows++, record = records.next()) {
                if (wanted.test(record.json())) {
                    return record.json();
                }
            }
            return Json.object();
        } catch (IOException absent) {
            return Json.object();
        }
    }

    /** The next object that parses; null at the end. */
    public @Nullable LogRecord next() throws IOException {
        while (seekBrace()) {
            String label = takePrefix();
            long first = line;
            start = at;
            boolean whole = seekEnd();
            String why = "the record is cut off";
            if (start < 0 || at - start > limit) {
                why = "the record is longer than " + (limit >> 20) + " MiB, the limit";
                start = -1;
            } else if (whole) {
                try {
                    var json = (ObjectNode) Json.mapper().readTree(buffer, start, at - start);
                    start = -1;
                    return new LogRecord(file, first, label, json);
                } catch (StreamConstraintsException e) {
                    why = "the record is nested deeper than " + Json.MAX_DEPTH
                            + " levels, or has an endless key or number";
                } catch (IOException e) {
                    why = "the record is not valid JSON in UTF-8";
                }
            }
            skipped.accept(new UnreadableRecord(file, first, why));
            if (start >= 0 && line == first && resumedLine != line) {
                resumeAfterTornRecord();
            }
            start = -1;
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean seekBrace() throws IOException {
        while (at < end || fill()) {
            byte next = buffer[at];
            if (next == '{') {
                inIndent = false;
                return true;
            }
            if (next == 0 && line == 1 && at < 4) {
                throw new IOException("not UTF-8 text. If it is UTF-16, save it as UTF-8");
            }
            if (next == '\n') {
                endLine();
                newLine();
            } else {
                inIndent &= next == ' ' || next == '\t';
                indent += inIndent ? 1 : 0;
                if (prefix.size() < MAX_PREFIX && !inIndent) {
                    prefix.write(next);
                }
            }
            at++;
        }
        endLine();
        return false;
    }

    private void endLine() {
        if (prefix.size() > 0 && !takePrefix().chars().allMatch(c -> "[], \t\r".indexOf(c) >= 0)) {
            skipped.accept(new UnreadableRecord(file, line, "the line holds no JSON object"));
        }
    }

    private String takePrefix() {
        String text = Words.withoutBom(prefix.toString(UTF_8)).strip();
        prefix.reset();
        return text;
    }

    private void newLine() {
        line++;
        indent = 0;
        inIndent = true;
    }

    /** Moves past the object's closing brace, or else to where the next record may begin. */
    private boolean seekEnd() throws IOException {
        int ownIndent = indent;
        int depth = 0;
        long newLines = 0;
        while (at < end || fill()) {
            byte next = buffer[at];
            if (next == '\n') {
                newLines++;
                indent = 0;
                inIndent = true;
            } else if (inIndent && next <= ' ' && next > 0) {
                indent++;
            } else if (inIndent && indent <= ownIndent && "}]\"".indexOf(next) < 0) {
                break;
            } else {
                inIndent = false;
                if (next == '"' && !seekQuote()) {
                    break;
                }
                depth += next == '{' ? 1 : next == '}' ? -1 : 0;
            }
            at++;
            if (depth == 0) {
                break;
            }
        }
        line += newLines;
        return depth == 0;
    }

    /** Moves to a string's closing quote. A string cannot span lines. */
    private boolean seekQuote() throws IOException {
        boolean escaped = false;
        for (at++; at < end || fill(); at++) {
            byte next = buffer[at];
            if (next == '\n' || (next == '"' && !escaped)) {
                return next == '"';
            }
            escaped = next == '\\' && !escaped;
        }
        return false;
    }

    /**
     * After a torn write, the next record follows on the same line and starts with the same key, so resume there. This
     * runs once per line, to keep the time linear.
     */
    private void resumeAfterTornRecord() {
        resumedLine = line;
        int key = 2;
        while (key < MAX_KEY && start + key < at && buffer[start + key] != '"' && buffer[start + key] != '{') {
            key++;
        }
        for (int i = start + 1; i + key <= at; i++) {
            if (Arrays.equals(buffer, i, i + key, buffer, start, start + key)) {
                at = i;
                return;
            }
        }
    }

    private boolean fill() throws IOException {
        if (end == buffer.length) {
            if (start >= 0 && end - start > limit) {
                start = -1;
            }
            int kept = start < 0 ? 0 : end - start;
            byte[] target = kept > buffer.length / 2
                    ? new byte[(int) Math.min(2L * buffer.length, (long) limit + CHUNK)]
                    : buffer;
            System.arraycopy(buffer, end - kept, target, 0, kept);
            buffer = target;
            start = Math.min(start, 0);
            at = kept;
            end = kept;
        }
        int count = in.read(buffer, end, Math.min(CHUNK, buffer.length - end));
        end += Math.max(count, 0);
        return count > 0;
    }
}
