package dev.hookstudio.recording;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads a recording's newest files, up to so many bytes, so that the time does not grow with the history. */
public final class NewestFirst {
    private record DatedFile(Path path, Instant written, long size) {
        DatedFile(Path path) {
            this(
                    path,
                    Instant.ofEpochMilli(path.toFile().lastModified()),
                    path.toFile().length());
        }
    }

    private NewestFirst() {}

    /**
     * Each file's events come in their own order. Of a file that is larger than what is left, only the end is read.
     *
     * @param wanted whether a file that was last written at this time can still matter
     * @return false if the budget left out something that could matter
     */
    public static boolean read(Recording recording, long budget, Predicate<Instant> wanted, Recording.EventSink sink)
            throws InterruptedException {
        List<DatedFile> files = recording.paths().stream()
                .flatMap(path -> Files.isDirectory(path) ? Recording.filesIn(path).stream() : Stream.of(path))
                .map(DatedFile::new)
                .sorted(Comparator.comparing(DatedFile::written).reversed())
                .toList();
        if (!recording.overlapping()
                && files.stream().mapToLong(DatedFile::size).sum() <= budget) {
            // What the user named is read as a whole if it fits, and refused if it is no recording.
            recording.read(sink);
            return true;
        }
        long left = budget;
        for (DatedFile file : files) {
            if (!wanted.test(file.written())) {
                return true;
            }
            if (file.size() > left) {
                readEnd(file.path(), file.size() - Math.max(left, 0), sink);
                return false;
            }
            left -= readWhole(file.path(), sink);
        }
        return true;
    }

    /** Returns the bytes that it read, those of the session's subagents included. */
    private static long readWhole(Path file, Recording.EventSink sink) throws InterruptedException {
        Set<Path> read = new HashSet<>(Set.of(file));
        new Recording(List.of(file), true).read(Recording.EventSink.of(sink, entry -> {
            read.add(entry.file());
            sink.accept(entry);
        }));
        return read.stream().mapToLong(path -> path.toFile().length()).sum();
    }

    /** Lines are not counted up to the offset, so a bad record is named by its file alone. */
    private static void readEnd(Path file, long offset, Recording.EventSink sink) throws InterruptedException {
        var withoutLines = new SkipListener() {
            @Override
            public void skipped(UnreadableRecord record) {
                sink.skipped(new UnreadableRecord(record.file(), 0, record.why()));
            }
        };
        new LogFile(file, Recording.EventSink.of(withoutLines, sink), row -> false).readFrom(offset);
    }
}
