package dev.hookstudio.recording.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.recording.LogRecord;
import dev.hookstudio.recording.LogRecordReader;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.UnreadableRecord;
import dev.hookstudio.text.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rebuilds the events of one session from the rows of its transcript, or of its {@code stream-json} output. */
public final class Transcript {
    private static final Set<String> TYPES = Set.of("user", "assistant", "system", "attachment", "progress", "result");
    private static final int MAX_AGENT_DEPTH = 20;

    private final String session;
    private final RecentEvents listener;
    private final Conversation main;
    private final AgentFiles files;
    private final Predicate<JsonNode> isCopy;
    private final InlineAgents inline;

    private int agentDepth;
    private boolean started;
    /** The trigger of the compaction in progress; empty if there is none. */
    private String trigger = "";

    /** @param isCopy tests whether a fork copied the row from a session that was already read */
    public Transcript(LogRecord first, Recording.EventSink listener, Predicate<JsonNode> isCopy) {
        this(first, listener, isCopy, new AgentFiles(first.file(), listener::skipped));
    }

    Transcript(LogRecord first, Recording.EventSink sink, Predicate<JsonNode> isCopy, AgentFiles files) {
        this.isCopy = isCopy;
        String named = sessionOf(first.json());
        this.session = named.isEmpty() ? TranscriptRows.stem(first.file()) : named;
        this.listener = new RecentEvents(sink);
        this.main = new Conversation(session, first, listener);
        this.files = files;
        this.inline = new InlineAgents(main, files);
    }

    public static boolean isTranscriptRow(JsonNode row) {
        return TYPES.contains(row.path("type").asText());
    }

    /** Whether the row belongs to this session. Concatenated files hold several. */
    public boolean owns(JsonNode row) {
        String named = sessionOf(row);
        return named.isEmpty()
                || named.equals(session)
                || row.path("isSidechain").asBoolean();
    }

    public void read(LogRecord record) throws InterruptedException {
        ObjectNode row = record.json();
        boolean copied = isCopy.test(row);
        if (!started) {
            main.inheritFrom(record);
            if (!row.has("message") && !row.has("cwd")) {
                return;
            }
            started = true;
            main.emit("SessionStart", Json.object().put("source", copied ? "fork" : "startup"), List.of("source"));
        }
        if (copied) {
            main.inheritFrom(record);
            return;
        }
        Optional<LogRecord> ofAgent = InlineAgents.rowIn(record);
        Optional<Conversation> owner = ofAgent.isEmpty() ? Optional.of(main) : inline.ownerOf(ofAgent.get());
        if (owner.isPresent()) {
            read(owner.get(), ofAgent.orElse(record));
        }
    }

    public void end() throws InterruptedException {
        if (!started) {
            return;
        }
        inline.stopAll();
        main.endTurn();
        for (var file = files.takeAny(); file.isPresent(); file = files.takeAny()) {
            readFile(main, file.get(), "");
        }
        endCompaction("");
        main.emit("SessionEnd", Json.object().put("reason", "other"), List.of("reason"));
        listener.release();
    }

    /** The events so far that have not been passed on, because later rows may add to them or withdraw them. */
    List<RecordedEvent> pending() {
        return Stream.concat(listener.held(), inline.conversations().flatMap(Conversation::pending))
                .toList();
    }

    private void read(Conversation conversation, LogRecord record) throws InterruptedException {
        ObjectNode row = record.json();
        if (!trigger.isEmpty() && row.has("message")) {
            endCompaction(
                    row.path("isCompactSummary").asBoolean() ? TranscriptRows.text(TranscriptRows.content(row)) : "");
        }
        conversation.inheritFrom(record);
        switch (row.path("type").asText()) {
            case "assistant" -> {
                listener.release();
                conversation.readAssistantRow(row);
            }
            case "user" -> readUserRow(conversation, row);
            case "system" -> readSystemRow(conversation, row);
            case "result" -> conversation.endTurn();
            case "attachment" -> readAttachment(conversation, row);
            default -> {}
        }
    }

    private void readAttachment(Conversation conversation, JsonNode row) throws InterruptedException {
        JsonNode attachment = row.path("attachment");
        if (attachment.path("type").asText().startsWith("hook_") && !conversation.takeAnswer(attachment)) {
            listener.addAnswer(attachment);
        }
        Optional<String> prompt = TranscriptRows.queuedPrompt(row);
        if (prompt.isPresent() && conversation.equals(main)) {
            main.emitMidTurnPrompt(prompt.get());
        }
    }

    private void readUserRow(Conversation conversation, JsonNode row) throws InterruptedException {
        boolean results = false;
        for (JsonNode block : TranscriptRows.content(row)) {
            if (TranscriptRows.is(block, "tool_result")) {
                results = true;
                readToolResult(conversation, new ToolResult(row, block));
            }
        }
        if (results || !conversation.equals(main)) {
            return;
        }
        String text = TranscriptRows.text(TranscriptRows.content(row));
        Optional<TranscriptRows.Prompt> prompt = TranscriptRows.prompt(row);
        if (text.startsWith("Stop hook feedback:")) {
            main.endTurn(RecordedOutcome.hookBlock(text));
        } else if (text.startsWith("[Request interrupted by user")) {
            main.interrupted();
        } else if (prompt.isPresent()) {
            emitPrompt(prompt.get());
        }
    }

    private void emitPrompt(TranscriptRows.Prompt prompt) throws InterruptedException {
        main.endTurn();
        main.emit("UserPromptSubmit", Json.object().put("prompt", prompt.text()), List.of());
        if (!prompt.command().isEmpty()) {
            main.emit(
                    "UserPromptExpansion",
                    Json.object()
                            .put("expansion_type", "slash_command")
                            .put("command_name", prompt.command())
                            .put("command_args", prompt.arguments())
                            .put("prompt", prompt.text()),
                    List.of("expansion_type"));
        }
    }

    private void readToolResult(Conversation conversation, ToolResult result) throws InterruptedException {
        Conversation.PendingCall call = conversation.calls.remove(result.callId());
        RecordedOutcome recorded = result.recorded().orElse(null);
        if (call == null || recorded == null) {
            return;
        }
        conversation.emitPreToolUse(call, recorded);
        JsonNode response = result.response();
        Optional<AgentFiles.AgentFile> file = agentDepth < MAX_AGENT_DEPTH
                ? files.take(call.id, response.path("agentId").asText())
                : Optional.empty();
        if (file.isPresent()) {
            readFile(conversation, file.get(), call.input.path("subagent_type").asText(""));
        } else if (call.subagent != null && !response.path("isAsync").asBoolean()) {
            inline.stop(call.subagent);
        }
        conversation.finish(call, result, recorded);
    }

    private void readSystemRow(Conversation conversation, JsonNode row) throws InterruptedException {
        switch (row.path("subtype").asText()) {
            case "stop_hook_summary" ->
                conversation.stopHooksAnswered(((ObjectNode) row)
                        .retain(
                                "subtype",
                                "timestamp",
                                "hookInfos",
                                "hookErrors",
                                "failedHookErrorIndexes",
                                "hookAdditionalContext",
                                "preventedContinuation"));
            case "task_notification" ->
                inline.stopStartedBy(row.path("tool_use_id").asText());
            case "compact_boundary" -> {
                trigger = TranscriptRows.either(row, "compactMetadata", "compact_metadata")
                        .path("trigger")
                        .asText("auto");
                conversation.endTurn();
                conversation.emit(
                        "PreCompact",
                        Json.object().put("trigger", trigger).putNull("custom_instructions"),
                        List.of("custom_instructions"));
                conversation.emit("SessionStart", Json.object().put("source", "compact"), List.of());
            }
            default -> {
                Optional<TranscriptRows.BlockedPrompt> blocked = TranscriptRows.blockedPrompt(row);
                if (blocked.isPresent()) {
                    conversation.endTurn();
                    conversation.emitBlockedPrompt(blocked.get());
                }
            }
        }
    }

    /** The summary is in the message after the compaction boundary. */
    private void endCompaction(String summary) throws InterruptedException {
        if (!trigger.isEmpty()) {
            main.emit(
                    "PostCompact",
                    Json.object().put("trigger", trigger).put("compact_summary", summary),
                    List.of("compact_summary"));
            trigger = "";
        }
    }

    private void readFile(Conversation parent, AgentFiles.AgentFile file, String askedType)
            throws InterruptedException {
        agentDepth++;
        try (LogRecordReader records = LogRecordReader.open(file.path(), listener::skipped)) {
            Conversation agent = null;
            for (LogRecord record = records.next(); record != null; record = records.next()) {
                if (isTranscriptRow(record.json()) && !isCopy.test(record.json())) {
                    agent = agent != null
                            ? agent
                            : parent.startSubagent(file.id(), file.type().isEmpty() ? askedType : file.type(), record);
                    read(agent, record);
                }
            }
            if (agent != null) {
                agent.stopSubagent();
            }
        } catch (IOException e) {
            listener.skipped(new UnreadableRecord(
                    file.path(), 1, "the subagent's transcript cannot be read: " + e.getMessage()));
        }
        agentDepth--;
    }

    private static String sessionOf(JsonNode row) {
        return TranscriptRows.text(row, "sessionId", "session_id");
    }
}
