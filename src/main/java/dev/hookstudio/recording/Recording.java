package dev.hookstudio.recording;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.text.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Files and folders to read events from. Reading runs nothing.
 *
 * @param overlapping whether several of them may hold the same session, which then counts only in the first
 */
public record Recording(List<Path> paths, boolean overlapping) {
    public static final String FORMS =
            "A recording is a Claude Code transcript, stream-json output, hook inputs as JSON Lines or a JSON array, an audit log with lines like [time] Bash: {\"command\": \"ls\"}, or a folder of these";
    private static final int MAX_DEPTH = 8;

    /** Takes a recording's contents, in order. */
    public interface Listener {
        void accept(Entry entry) throws InterruptedException;

        default void skipped(Unreadable record) {}
        /** A file in a folder was passed over. */
        default void ignored(String why) {}
    }

    public static Recording of(Path... paths) {
        return new Recording(List.of(paths), false);
    }

    /** Throws an {@link InputException} if a path gives no event. */
    public void read(Listener listener) throws InterruptedException {
        Listener target = overlapping ? new FirstCopy(listener) : listener;
        for (Path path : paths) {
            if (!Files.exists(path)) {
                throw new InputException(path + ": no such file or folder");
            }
        }
        for (Path path : paths) {
            boolean folder = Files.isDirectory(path);
            boolean found = false;
            for (Path file : folder ? filesIn(path) : List.of(path)) {
                Optional<String> refusal = new LogFile(file, target).read();
                if (refusal.isPresent() && !folder && !overlapping) {
                    throw new InputException(refusal.get() + ". " + FORMS);
                }
                refusal.ifPresent(listener::ignored);
                found |= refusal.isEmpty();
            }
            if (!found && !overlapping) {
                throw new InputException(path + ": no recording in this folder. " + FORMS);
            }
        }
    }

    /** The files of a folder that may be recordings, by name. Subagents are left to their sessions. */
    static List<Path> filesIn(Path folder) {
        List<Path> files = new ArrayList<>();
        collect(folder, 0, files);
        return files;
    }

    private static void collect(Path folder, int depth, List<Path> files) {
        for (String name :
                new TreeSet<>(List.of(requireNonNullElse(folder.toFile().list(), new String[0])))) {
            Path path = folder.resolve(name);
            if (name.matches("\\..*|.*\\.(md|sh|meta\\.json)")) {
                continue;
            }
            if (Files.isRegularFile(path) && !AgentFiles.hasSessionBeside(path)) {
                files.add(path);
            } else if (depth < MAX_DEPTH
                    && Files.isDirectory(path, NOFOLLOW_LINKS)
                    && !Files.exists(folder.resolve(name + ".jsonl"))) {
                collect(path, depth + 1, files);
            }
        }
    }

    /** A transcript, its archived copy and the recorder's log all tell of the same session. */
    private static final class FirstCopy implements Listener {
        private final Listener listener;
        private final Map<String, Path> transcripts = new HashMap<>();

        FirstCopy(Listener listener) {
            this.listener = listener;
        }

        @Override
        public void accept(Entry entry) throws InterruptedException {
            String transcript = entry.event().text("transcript_path");
            if (entry.event().name().equals("SessionStart")
                    && transcript.equals(entry.file().toAbsolutePath().toString())) {
                transcripts.putIfAbsent(entry.session(), entry.file().toAbsolutePath());
            }
            Path first = transcripts.get(entry.session());
            boolean fromFirst = first == null
                    || entry.file().toAbsolutePath().equals(first)
                    || (transcript.equals(first.toString())
                            && entry.file().getFileName().toString().startsWith("agent-"));
            if (fromFirst) {
                listener.accept(entry);
            }
        }

        @Override
        public void skipped(Unreadable record) {
            listener.skipped(record);
        }
    }
}
