package dev.hookstudio.recording;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.corpus.Corpus;
import dev.hookstudio.recording.corpus.PortableEvents;
import dev.hookstudio.recording.library.RecordingLibrary;
import dev.hookstudio.recording.transcript.AgentFiles;
import dev.hookstudio.recording.transcript.ForkedSessions;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Files and folders to read events from. Reading runs nothing.
 *
 * @param overlapping whether the paths come from a {@link RecordingLibrary}. Several files may then hold the same
 * session, and only the first is read
 */
public record Recording(List<Path> paths, boolean overlapping) {
    public static final String FORMS =
            "A recording is a Claude Code transcript, stream-json output, hook inputs as JSON Lines or a JSON array, an audit log with lines like [time] Bash: {\"command\": \"ls\"}, or a folder of these";
    private static final int MAX_DEPTH = 8;

    /** Takes a recording's contents, in order. */
    public interface EventSink extends SkipListener {
        void accept(RecordedEvent entry) throws InterruptedException;

        /** A sink that reports what was left out to one listener, and gives the events to another. */
        static EventSink of(SkipListener skips, EventSink events) {
            return new EventSink() {
                @Override
                public void accept(RecordedEvent entry) throws InterruptedException {
                    events.accept(entry);
                }

                @Override
                public void skipped(UnreadableRecord record) {
                    skips.skipped(record);
                }

                @Override
                public void ignored(String why) {
                    skips.ignored(why);
                }
            };
        }
    }

    public static Recording of(Path... paths) {
        return new Recording(List.of(paths), false);
    }

    /** Reads corpus files too. Their events come last, with this machine's paths, and only if no log had them. */
    public void read(Places places, EventSink listener) throws InterruptedException {
        List<Corpus> corpora =
                paths.stream().filter(Corpus::is).map(Corpus::read).toList();
        if (corpora.isEmpty()) {
            read(listener);
            return;
        }
        var portable = new PortableEvents(places);
        var relocation = new Relocation(places.project());
        var logs = new Recording(paths.stream().filter(path -> !Corpus.is(path)).toList(), overlapping);
        logs.read(EventSink.of(listener, entry -> {
            HookEvent event = relocation.apply(entry).event();
            // Other events are mostly free text, which the corpus does not have.
            if (event.name().equals("PreToolUse")) {
                ObjectNode call = portable.of(event);
                corpora.forEach(corpus -> corpus.remove(call));
            }
            listener.accept(entry);
        }));
        for (Corpus corpus : corpora) {
            for (Corpus.CorpusLine line : List.copyOf(corpus.lines())) {
                stopIfInterrupted();
                corpora.forEach(other -> other.remove(line.json()));
                listener.accept(portable.restored(line.json(), corpus.file(), line.number()));
            }
        }
    }

    /** Like {@link #read(Places, EventSink)}, with each session's paths mapped onto the project's. */
    public void readRelocated(Places places, EventSink listener) throws InterruptedException {
        var relocation = new Relocation(places.project());
        read(places, EventSink.of(listener, entry -> listener.accept(relocation.apply(entry))));
    }

    /** Throws an {@link InputException} if a path holds no event. An interrupt cancels it. */
    public void read(EventSink listener) throws InterruptedException {
        EventSink target = overlapping ? EventSink.of(listener, new DuplicateFilter(listener)) : listener;
        for (Path path : paths) {
            if (!Files.exists(path) && !overlapping) {
                throw new InputException(path + ": " + ReadFailure.at(path).orElse("no such file or folder"));
            }
        }
        var forks = new ForkedSessions();
        for (Path path : forks.parentsFirst(paths)) {
            boolean folder = !overlapping && ReadFailure.canSearch(path);
            if (!overlapping && !folder && Files.isDirectory(path)) {
                throw new InputException(path + ": permission denied");
            }
            boolean found = false;
            for (Path file : folder ? forks.parentsFirst(filesIn(path)) : List.of(path)) {
                // Read a pipe only if the user named it. One that was found in a folder might never end.
                Optional<UnreadableRecord> problem = folder || overlapping ? whyUnreadable(file) : Optional.empty();
                if (problem.isPresent()) {
                    listener.skipped(problem.get());
                    continue;
                }
                var log = new LogFile(file, target, forks.copiesIn(file));
                Optional<String> refusal = log.read();
                if (refusal.isPresent() && !folder && !overlapping) {
                    throw new InputException(refusal.get() + ". " + FORMS);
                }
                refusal.filter(why -> !log.isUnusedSession()).ifPresent(listener::ignored);
                found |= refusal.isEmpty();
            }
            if (!found && !overlapping) {
                throw new InputException(path + ": no recording in this folder. " + FORMS);
            }
        }
    }

    static void stopIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /** Why something that {@link #filesIn} found cannot be read. */
    public static Optional<UnreadableRecord> whyUnreadable(Path found) {
        return ReadFailure.canSearch(found)
                ? Optional.of(new UnreadableRecord(found, 0, "nested deeper than " + MAX_DEPTH + " folders, the limit"))
                : UnreadableRecord.at(found);
    }

    /**
     * The paths in a folder that may be recordings, sorted by name, and the subfolders that cannot be searched.
     * Subagent files are read with their sessions.
     */
    public static List<Path> filesIn(Path folder) {
        List<Path> files = new ArrayList<>();
        collect(folder, 0, new HashSet<>(), files);
        return files;
    }

    private static void collect(Path folder, int depth, Set<Path> visited, List<Path> files) {
        if (depth > MAX_DEPTH || !ReadFailure.canSearch(folder)) {
            ReadFailure.at(folder).ifPresent(why -> files.add(folder));
            return;
        }
        try {
            if (!visited.add(folder.toRealPath())) {
                return;
            }
        } catch (IOException e) {
            throw InputException.of(folder, e);
        }
        for (String name :
                new TreeSet<>(List.of(requireNonNullElse(folder.toFile().list(), new String[0])))) {
            Path path = folder.resolve(name);
            if (name.matches("\\..*|.*\\.(md|sh|meta\\.json)")) {
                continue;
            }
            if (Files.isDirectory(path)) {
                if (!Files.exists(folder.resolve(name + ".jsonl"))) {
                    collect(path, depth + 1, visited, files);
                }
            } else if (!AgentFiles.hasSessionBeside(path)) {
                files.add(path);
            }
        }
    }

    /** Drops duplicates: a transcript, its archived copy and the recorder's log can all hold the same session. */
    private static final class DuplicateFilter implements EventSink {
        private final EventSink listener;
        private final Map<String, Path> transcripts = new HashMap<>();

        DuplicateFilter(EventSink listener) {
            this.listener = listener;
        }

        @Override
        public void accept(RecordedEvent entry) throws InterruptedException {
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
    }
}
