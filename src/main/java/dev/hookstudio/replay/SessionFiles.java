package dev.hookstudio.replay;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.dispatch.Excerpt;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.transcript.TranscriptClock;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Gives one session's handlers a folder that exists, and a transcript that ends at their event. */
final class SessionFiles {
    private static final Path TRANSCRIPT = HandlerRunner.Stage.EXTRAS.resolve("transcript.jsonl");
    private static final Path AGENT_TRANSCRIPT = HandlerRunner.Stage.EXTRAS.resolve("agent-transcript.jsonl");

    /** An event as handlers get it, and the transcript copies that it points at. */
    record PreparedEvent(RecordedEvent entry, List<Excerpt> excerpts) {}

    private final Places places;
    private final Map<String, String> folders = new HashMap<>();
    private final Map<String, TranscriptClock> clocks = new HashMap<>();
    private Excerpt transcript = Excerpt.empty(TRANSCRIPT);

    SessionFiles(Places places) {
        this.places = places;
    }

    PreparedEvent prepare(RecordedEvent entry) {
        HookEvent event = entry.event();
        String folder = folders.computeIfAbsent(event.cwd(), this::nearestFolder);
        RecordedEvent prepared = folder.equals(event.cwd()) ? entry : entry.withReconstructed("cwd", folder);
        // A subagent's rows are in another file, so its events keep the session's current excerpt.
        transcript = excerpt(entry, "transcript_path", TRANSCRIPT)
                .filter(next ->
                        next.lines() > transcript.lines() || !Objects.equals(next.source(), transcript.source()))
                .orElse(transcript);
        prepared = prepared.withReconstructed("transcript_path", TRANSCRIPT.toString());
        if (!event.input().has("agent_transcript_path")) {
            return new PreparedEvent(prepared, List.of(transcript));
        }
        return new PreparedEvent(
                prepared.withReconstructed("agent_transcript_path", AGENT_TRANSCRIPT.toString()),
                List.of(
                        transcript,
                        excerpt(entry, "agent_transcript_path", AGENT_TRANSCRIPT)
                                .orElse(Excerpt.empty(AGENT_TRANSCRIPT))));
    }

    private Optional<Excerpt> excerpt(RecordedEvent entry, String field, Path at) {
        String named = entry.event().text(field);
        if (!new File(named).isFile()) {
            return Optional.empty();
        }
        if (named.equals(entry.file().toAbsolutePath().toString())) {
            return Optional.of(new Excerpt(at, Path.of(named), entry.line()));
        }
        // A log could name any file, so only Claude Code's own transcripts are shown.
        Path file = Path.of(named).normalize();
        return file.startsWith(requireNonNull(places.transcripts().getParent()))
                ? Optional.of(new Excerpt(
                        at,
                        file,
                        clocks.computeIfAbsent(named, name -> TranscriptClock.of(file))
                                .linesAt(entry.time())))
                : Optional.empty();
    }

    /** The recorded folder may not exist: the session may have created it, and a replay does not run tool calls. */
    private String nearestFolder(String cwd) {
        File folder = new File(cwd);
        while (folder != null && !folder.isDirectory()) {
            folder = folder.getParentFile();
        }
        return (folder != null && folder.toPath().normalize().startsWith(places.project()) ? folder : places.project())
                .toString();
    }
}
