package dev.hookstudio.replay;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.Relocation;
import dev.hookstudio.recording.transcript.AgentFiles;
import dev.hookstudio.recording.transcript.LiveTranscript;
import dev.hookstudio.recording.transcript.TranscriptFolders;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.replay.reuse.ResultReuse;
import dev.hookstudio.text.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows a project's sessions as Claude Code writes them: the newest, and any other from the moment that it grows.
 * It runs nothing. An event keeps its row once it has one, so that nothing moves under a reader.
 */
public final class LiveReplay {
    /** An event that may still change, as it was read and as it is shown. */
    private record OpenStep(RecordedEvent read, ReplayStep step) {}

    private final Places places;
    private final ReplayResults results;
    private final Map<Path, Long> sizes = new HashMap<>();
    private final Map<Path, FollowedSession> sessions = new LinkedHashMap<>();
    private final Set<String> rowsSeen = new HashSet<>();
    private boolean begun;
    private boolean changed;

    public LiveReplay(Configuration config) {
        this.places = config.places();
        this.results = ReplayResults.asRecorded(config);
    }

    public ReplayResults results() {
        return results;
    }

    /** The transcripts that are being followed. */
    public List<Path> files() {
        return List.copyOf(sessions.keySet());
    }

    /** Reads what was written since the last time, and says whether any row has changed. */
    public boolean catchUp() throws InterruptedException {
        changed = false;
        findSessions();
        for (Map.Entry<Path, FollowedSession> session : List.copyOf(sessions.entrySet())) {
            Path file = session.getKey();
            try {
                if (!session.getValue().transcript.catchUp(session.getValue()::update)) {
                    // If the file is written anew, it is taken up again like any other.
                    sessions.remove(file);
                    sizes.remove(file);
                }
            } catch (IOException e) {
                throw InputException.of(file, e);
            }
        }
        return changed;
    }

    private void findSessions() {
        List<File> found = TranscriptFolders.of(places).stream()
                .flatMap(folder -> Stream.of(requireNonNullElse(folder.toFile().listFiles(), new File[0])))
                .filter(file -> file.getName().endsWith(".jsonl") && !AgentFiles.isAgentFile(file.toPath()))
                .filter(File::isFile)
                .toList();
        for (File file : found) {
            Long size = file.length();
            if (!size.equals(sizes.put(file.toPath(), size)) && begun) {
                sessions.computeIfAbsent(file.toPath(), FollowedSession::new);
            }
        }
        if (!begun) {
            found.stream()
                    .max(Comparator.comparingLong(File::lastModified))
                    .ifPresent(newest -> sessions.put(newest.toPath(), new FollowedSession(newest.toPath())));
        }
        begun = true;
    }

    /** A fork begins with the rows of its parent. */
    private boolean isCopy(JsonNode row) {
        return row.hasNonNull("uuid")
                && row.hasNonNull("timestamp")
                && !rowsSeen.add(
                        row.path("uuid").asText() + row.path("timestamp").asText());
    }

    private final class FollowedSession {
        final LiveTranscript transcript;
        private final Relocation relocation = new Relocation(places.project());
        private final SessionReplay player =
                new SessionReplay(results.replay(), results.replay().reuse(ResultReuse.EarlierReplay.NONE));
        private final IdentityHashMap<HookEvent, OpenStep> open = new IdentityHashMap<>();

        FollowedSession(Path file) {
            this.transcript = new LiveTranscript(file, results.summary(), LiveReplay.this::isCopy);
        }

        void update(List<RecordedEvent> settled, List<RecordedEvent> pending) throws InterruptedException {
            List<RecordedEvent> all =
                    Stream.concat(settled.stream(), pending.stream()).toList();
            withdrawAllBut(all);
            for (RecordedEvent entry : all) {
                show(entry);
            }
            settled.forEach(entry -> open.remove(entry.event()));
        }

        /** What looked like a Stop was none if Claude goes on. Only the last row can go without moving others. */
        private void withdrawAllBut(List<RecordedEvent> current) {
            Set<HookEvent> kept = Collections.newSetFromMap(new IdentityHashMap<>());
            current.forEach(entry -> kept.add(entry.event()));
            for (OpenStep gone : List.copyOf(open.values())) {
                if (!kept.contains(gone.read().event())) {
                    open.remove(gone.read().event());
                    changed |= results.removeIfLast(gone.step());
                }
            }
        }

        private void show(RecordedEvent entry) throws InterruptedException {
            OpenStep shown = open.get(entry.event());
            if (shown != null && shown.read().equals(entry)) {
                return;
            }
            ReplayStep step = shown == null
                    ? player.play(results.size() + 1, relocation.apply(entry))
                    : shown.step().with(relocation.apply(entry));
            results.put(step);
            open.put(entry.event(), new OpenStep(entry, step));
            changed = true;
        }
    }
}
