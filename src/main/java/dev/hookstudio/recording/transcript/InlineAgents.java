package dev.hookstudio.recording.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.recording.LogRecord;
import dev.hookstudio.recording.RecordedOutcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The subagents whose rows are mixed into the session's own file, as in stream output and older transcripts. */
final class InlineAgents {
    private final Conversation main;
    private final AgentFiles files;
    /** Keyed by the id that an agent's next row will refer to. */
    private final Map<String, Conversation> running = new LinkedHashMap<>();

    private int unnamed;

    InlineAgents(Conversation main, AgentFiles files) {
        this.main = main;
        this.files = files;
    }

    /** The subagent's row that a record is, or has nested in it; empty if it is the main conversation's. */
    static Optional<LogRecord> rowIn(LogRecord record) {
        ObjectNode row = record.json();
        JsonNode data = row.path("data");
        if (TranscriptRows.is(data, "agent_progress") && data.path("message") instanceof ObjectNode nested) {
            nested.put("parent_tool_use_id", row.path("parentToolUseID").asText())
                    .put("agentId", data.path("agentId").asText());
            return Optional.of(new LogRecord(record.file(), record.line(), "", nested));
        }
        boolean ofAgent =
                row.path("isSidechain").asBoolean() || (row.hasNonNull("parent_tool_use_id") && row.has("message"));
        return ofAgent ? Optional.of(record) : Optional.empty();
    }

    /** Whose row it is. The first one starts an agent. Empty if the agent also has a file, which is read instead. */
    Optional<Conversation> ownerOf(LogRecord record) throws InterruptedException {
        ObjectNode row = record.json();
        String id = TranscriptRows.text(row, "agentId", "agent_id");
        if (!id.isEmpty() && files.has(id)) {
            return Optional.empty();
        }
        String key = row.path("parent_tool_use_id").asText(id);
        // The oldest transcripts tell parallel subagents apart only by each row's parent.
        Conversation agent =
                key.isEmpty() ? running.remove(row.path("parentUuid").asText("")) : running.get(key);
        if (agent == null && !row.has("message")) {
            return Optional.empty();
        }
        agent = agent != null ? agent : start(record, id.isEmpty() ? "inline-" + ++unnamed : id);
        running.put(key.isEmpty() ? row.path("uuid").asText("") : key, agent);
        return Optional.of(agent);
    }

    /** The main conversation, and the agents that are at work. */
    Stream<Conversation> conversations() {
        return Stream.concat(Stream.of(main), running.values().stream());
    }

    void stop(Conversation agent) throws InterruptedException {
        if (running.values().remove(agent)) {
            agent.stopSubagent();
        }
    }

    void stopStartedBy(String callId) throws InterruptedException {
        Conversation agent = running.get(callId);
        if (agent != null) {
            stop(agent);
        }
    }

    void stopAll() throws InterruptedException {
        for (Conversation agent : List.copyOf(running.values())) {
            stop(agent);
        }
    }

    private Conversation start(LogRecord record, String id) throws InterruptedException {
        ObjectNode row = record.json();
        String type = row.path("subagent_type")
                .asText(AgentFiles.describe(record.file())
                        .map(AgentFiles.AgentFile::type)
                        .orElse(""));
        for (Conversation parent : conversations().toList()) {
            for (Conversation.PendingCall call : parent.calls.values()) {
                if (wasStartedBy(call, row)) {
                    parent.emitPreToolUse(call, RecordedOutcome.RAN);
                    call.subagent = parent.startSubagent(
                            id, call.input.path("subagent_type").asText(type), record);
                    return call.subagent;
                }
            }
        }
        return main.startSubagent(id, type, record);
    }

    /** A first row that does not name its call repeats the call's prompt. */
    private static boolean wasStartedBy(Conversation.PendingCall call, JsonNode firstRow) {
        if (firstRow.hasNonNull("parent_tool_use_id")) {
            return call.id.equals(firstRow.path("parent_tool_use_id").asText());
        }
        String prompt = TranscriptRows.text(TranscriptRows.content(firstRow));
        return call.awaitsSubagent() && call.input.path("prompt").asText().equals(prompt);
    }
}
