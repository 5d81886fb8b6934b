package dev.hookstudio.recording.transcript;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/**
 * The finished lines of a file that is still being written. It ends before a half-written line, and goes on after the
 * next {@link #look}. The file is not kept open, so its writer may move or delete it.
 */
final class WholeLines extends InputStream {
    private static final int CHUNK = 1 << 13;

    private final Path file;
    private long position;
    /** Just after the last line end. */
    private long end;

    private long size;

    WholeLines(Path file) {
        this.file = file;
    }

    /** Takes in the lines that were finished since the last look. Returns false if the file has shrunk or is gone. */
    boolean look() throws IOException {
        long before = size;
        size = file.toFile().length();
        if (size > before) {
            try (var in = new RandomAccessFile(file.toFile(), "r")) {
                findLastLineEnd(in, before);
            }
        }
        return size >= before;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (position == end) {
            return -1;
        }
        try (var in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(position);
            int count = in.read(into, offset, (int) Math.min(length, end - position));
            position += Math.max(count, 0);
            return count;
        }
    }

    private void findLastLineEnd(RandomAccessFile in, long from) throws IOException {
        byte[] chunk = new byte[CHUNK];
        for (long to = size; to > from; to -= CHUNK) {
            long start = Math.max(from, to - CHUNK);
            in.seek(start);
            in.readFully(chunk, 0, (int) (to - start));
            for (int i = (int) (to - start) - 1; i >= 0; i--) {
                if (chunk[i] == '\n') {
                    end = start + i + 1;
                    return;
                }
            }
        }
    }
}
