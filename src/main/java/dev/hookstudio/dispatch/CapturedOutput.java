package dev.hookstudio.dispatch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Keeps the start of one output stream, and counts the rest. It can be read while it fills. */
public final class CapturedOutput extends OutputStream {
    /** The most that is kept of one stream of one handler. */
    public static final int MAX_BYTES = 4 << 20;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private long total;

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        kept.write(bytes, offset, Math.min(length, MAX_BYTES - kept.size()));
        total += length;
    }

    public synchronized String text() {
        return kept.toString(UTF_8);
    }

    public synchronized long total() {
        return total;
    }

    public boolean isCut() {
        return total() > MAX_BYTES;
    }
}
