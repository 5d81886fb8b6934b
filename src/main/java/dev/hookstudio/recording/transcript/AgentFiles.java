package dev.hookstudio.recording.transcript;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.ReadFailure;
import dev.hookstudio.recording.LogRecordReader;
import dev.hookstudio.recording.UnreadableRecord;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The transcripts of one session's subagents. Each can be taken once. */
public final class AgentFiles {
    /** Does not match Claude Code's internal agents, such as the one that compacts: their ids contain a dash. */
    private static final Pattern NAME = Pattern.compile("agent-(\\w+)\\.jsonl");

    /** The type and the call are empty where no meta file gives them. */
    record AgentFile(Path path, String id, String type, String call) {}

    /** Null if no file is to be read. */
    private final @Nullable Path transcript;

    private final Map<String, AgentFile> unread = new TreeMap<>();
    private final Map<String, String> idsByCall = new HashMap<>();
    private final Set<String> known = new HashSet<>();

    /** No files, for a reader that is handed the subagents' rows as they are written. */
    AgentFiles() {
        this.transcript = null;
    }

    AgentFiles(Path transcript, Consumer<UnreadableRecord> skipped) {
        this.transcript = transcript;
        Path folder = folderOf(transcript);
        // For a log without an extension, the folder's parent is the log itself, which is not an error.
        if (!ReadFailure.canSearch(folder)
                && Files.isRegularFile(transcript)
                && !Files.isRegularFile(requireNonNull(folder.getParent()))) {
            UnreadableRecord.at(folder).ifPresent(skipped);
        }
        for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (isAgentFile(file.toPath())) {
                UnreadableRecord.at(file.toPath()).ifPresentOrElse(skipped, () -> add(file.toPath()));
            }
        }
    }

    static Path folderOf(Path transcript) {
        return transcript.resolveSibling(TranscriptRows.stem(transcript)).resolve("subagents");
    }

    public static boolean isAgentFile(Path path) {
        return NAME.matcher(String.valueOf(path.getFileName())).matches();
    }

    /** The subagent that a transcript belongs to, if its name says so. */
    static Optional<AgentFile> describe(Path path) {
        Matcher name = NAME.matcher(String.valueOf(path.getFileName()));
        if (!name.matches() || !Files.isRegularFile(path)) {
            return Optional.empty();
        }
        JsonNode meta =
                LogRecordReader.firstRow(path.resolveSibling(TranscriptRows.stem(path) + ".meta.json"), row -> true);
        return Optional.of(new AgentFile(
                path,
                name.group(1),
                meta.path("agentType").asText(""),
                meta.path("toolUseId").asText("")));
    }

    /** Older releases put a subagent's file beside its session's. */
    public static boolean hasSessionBeside(Path path) {
        if (describe(path).isEmpty()) {
            return false;
        }
        String session = LogRecordReader.firstRow(path, row -> row.has("sessionId"))
                .path("sessionId")
                .asText();
        return session.matches("[\\w-]+") && Files.isRegularFile(path.resolveSibling(session + ".jsonl"));
    }

    /** Whether a subagent has its own file. If so, its rows in the session's file are ignored. */
    boolean has(String id) {
        if (transcript != null && !known.contains(id) && id.matches("\\w{1,100}")) {
            Path beside = transcript.resolveSibling("agent-" + id + ".jsonl");
            if (!beside.equals(transcript)) {
                add(beside);
            }
        }
        return known.contains(id);
    }

    Optional<AgentFile> take(String call, String id) {
        String wanted = idsByCall.getOrDefault(call, id);
        return !wanted.isEmpty() && has(wanted) ? Optional.ofNullable(unread.remove(wanted)) : Optional.empty();
    }

    /** Takes a file that no call has claimed. */
    Optional<AgentFile> takeAny() {
        return unread.keySet().stream().findFirst().map(unread::remove);
    }

    private void add(Path path) {
        describe(path).ifPresent(agent -> {
            known.add(agent.id());
            unread.put(agent.id(), agent);
            if (!agent.call().isEmpty()) {
                idsByCall.put(agent.call(), agent.id());
            }
        });
    }
}
