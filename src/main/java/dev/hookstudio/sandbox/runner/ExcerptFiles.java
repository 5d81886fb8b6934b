package dev.hookstudio.sandbox.runner;

import dev.hookstudio.dispatch.Excerpt;
import dev.hookstudio.sandbox.mounts.Layout;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes excerpts into a box. It only appends new lines, so a session copies its transcript once. */
final class ExcerptFiles {
    private final Map<Path, GrowingCopy> copies = new HashMap<>();

    private List<Excerpt> wanted = List.of();

    synchronized void want(List<Excerpt> excerpts) {
        wanted = excerpts;
    }

    synchronized void update(Layout layout) throws IOException {
        for (Excerpt excerpt : wanted) {
            GrowingCopy copy = copies.get(excerpt.at());
            if (copy == null || !Objects.equals(copy.source, excerpt.source())) {
                if (copy != null) {
                    copy.close();
                }
                copy = new GrowingCopy(
                        excerpt.source(),
                        layout.mirrorOf(excerpt.at()).orElseThrow().cleared(excerpt.at()));
                copies.put(excerpt.at(), copy);
            }
            copy.growTo(excerpt.lines());
        }
    }

    synchronized void close() {
        copies.values().forEach(GrowingCopy::close);
        copies.clear();
    }

    /** The target is opened once, since a handler could put a link to a real file in its place. */
    private static final class GrowingCopy {
        final @Nullable Path source;
        private final InputStream in;
        private final OutputStream out;
        private final byte[] buffer = new byte[1 << 16];
        private int at;
        private int end;
        private long lines;

        GrowingCopy(@Nullable Path source, Path target) throws IOException {
            this.source = source;
            this.out = Files.newOutputStream(target, StandardOpenOption.CREATE_NEW);
            this.in = source == null ? InputStream.nullInputStream() : Files.newInputStream(source);
        }

        void growTo(long length) throws IOException {
            while (lines < length && (at < end || fill())) {
                int from = at;
                while (at < end && lines < length) {
                    lines += buffer[at++] == '\n' ? 1 : 0;
                }
                out.write(buffer, from, at - from);
            }
        }

        void close() {
            try {
                in.close();
                out.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private boolean fill() throws IOException {
            at = 0;
            end = in.read(buffer);
            return end > 0;
        }
    }
}
