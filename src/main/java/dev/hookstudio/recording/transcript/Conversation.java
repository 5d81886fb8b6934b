package dev.hookstudio.recording.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.recording.LogRecord;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The main conversation of a session, or one subagent's. It turns its own tool calls and endings into events. */
final class Conversation {
    /** A call is held back until its result arrives, because only that tells whether hooks saw it. */
    static final class PendingCall {
        final String id;
        final String tool;
        final JsonNode input;
        private RecordedEvent before;
        private boolean emitted;

        @Nullable
        Conversation subagent;

        private PendingCall(RecordedEvent before) {
            this.id = before.event().callId();
            this.tool = before.event().tool();
            this.input = before.event().toolInput();
            this.before = before;
        }

        boolean awaitsSubagent() {
            return subagent == null && (tool.equals("Agent") || tool.equals("Task"));
        }
    }

    final Map<String, PendingCall> calls = new LinkedHashMap<>();
    private final String session;
    private final String transcript;
    private final String agentId;
    private final String agentType;
    private final Recording.EventSink listener;
    private String cwd = "";
    private String mode = "";
    private String promptId = "";
    private LogRecord record;
    private @Nullable RecordedEvent stop;
    /** What the handlers of the pending Stop came to; null until they have all answered. */
    private @Nullable JsonNode stopSummary;

    private String lastMessage = "";
    private boolean stopBlocked;

    Conversation(String session, LogRecord first, Recording.EventSink listener) {
        this(session, first.file().toAbsolutePath().toString(), "", "", first, listener);
    }

    private Conversation(
            String session,
            String transcript,
            String agentId,
            String agentType,
            LogRecord first,
            Recording.EventSink listener) {
        this.session = session;
        this.transcript = transcript;
        this.agentId = agentId;
        this.agentType = agentType;
        this.record = first;
        this.listener = listener;
    }

    Conversation startSubagent(String id, String type, LogRecord first) throws InterruptedException {
        var agent = new Conversation(session, transcript, id, type, first, listener);
        agent.cwd = cwd;
        agent.mode = mode;
        agent.promptId = promptId;
        agent.inheritFrom(first);
        agent.emit("SubagentStart", Json.object(), type.isEmpty() ? List.of("agent_type") : List.of());
        return agent;
    }

    /** Remembers the fields that later events inherit from this row. */
    void inheritFrom(LogRecord row) {
        record = row;
        cwd = row.json().path("cwd").asText(cwd);
        mode = row.json().path("permissionMode").asText(mode);
        promptId = row.json().path("promptId").asText(promptId);
    }

    void emit(String name, ObjectNode fields, List<String> reconstructed) throws InterruptedException {
        listener.accept(entry(name, fields, reconstructed));
    }

    void readAssistantRow(JsonNode row) throws InterruptedException {
        if (stopSummary != null) {
            // Claude also goes on without a prompt when a background task ends.
            endTurn(TranscriptRows.stopBlock(stopSummary).orElse(RecordedOutcome.RAN));
        }
        JsonNode content = TranscriptRows.content(row);
        String text = TranscriptRows.text(content);
        lastMessage = text.isEmpty() ? lastMessage : text;
        boolean callsTool = false;
        for (JsonNode block : content) {
            if (TranscriptRows.is(block, "tool_use")
                    && !block.path("name").asText().isEmpty()) {
                ObjectNode fields = toolFields(
                        block.path("name").asText(),
                        TranscriptRows.input(block, cwd),
                        block.path("id").asText());
                calls.putIfAbsent(block.path("id").asText(), new PendingCall(entry("PreToolUse", fields, List.of())));
                callsTool = true;
            }
        }
        boolean goesOn =
                callsTool || row.path("message").path("stop_reason").asText().equals("tool_use");
        stop = goesOn ? null : stopAfter(row, text);
    }

    private @Nullable RecordedEvent stopAfter(JsonNode row, String text) {
        if (row.path("isApiErrorMessage").asBoolean()) {
            return entry(
                    "StopFailure",
                    Json.object()
                            .put("error", row.path("error").asText("unknown"))
                            .put("error_details", text),
                    List.of("error_details"));
        }
        return row.path("message").path("model").asText().equals("<synthetic>")
                ? null
                : entry("Stop", stopFields(), List.of());
    }

    void emitMidTurnPrompt(String prompt) throws InterruptedException {
        listener.accept(entry("UserPromptSubmit", Json.object().put("prompt", prompt), List.of())
                .inMidTurn());
    }

    /** A prompt that a hook blocked has no row of its own, only this notice. */
    void emitBlockedPrompt(TranscriptRows.BlockedPrompt blocked) throws InterruptedException {
        List<String> lost = blocked.prompt().isEmpty() ? List.of("prompt") : List.of();
        listener.accept(entry("UserPromptSubmit", Json.object().put("prompt", blocked.prompt()), lost)
                .with(RecordedOutcome.hookBlock(blocked.reason())));
    }

    /** Emits the call's PreToolUse, at most once. The outcome is null if the call has no result. */
    void emitPreToolUse(PendingCall call, @Nullable RecordedOutcome recorded) throws InterruptedException {
        if (!call.emitted) {
            call.emitted = true;
            listener.accept(call.before.with(recorded));
        }
    }

    void finish(PendingCall call, ToolResult result, RecordedOutcome recorded) throws InterruptedException {
        stop = null;
        if (!recorded.course().ran()) {
            return;
        }
        ObjectNode fields = toolFields(call.tool, call.input, call.id);
        if (result.isError()) {
            emit(
                    "PostToolUseFailure",
                    fields.put("error", result.text()).put("is_interrupt", false),
                    List.of("is_interrupt"));
        } else {
            boolean lost =
                    result.response().isMissingNode() || result.response().isNull();
            fields.set("tool_response", lost ? result.guessedResponse(call.tool) : result.response());
            emit("PostToolUse", fields, lost ? List.of("tool_response") : List.of());
        }
    }

    /** Gives a handler's answer to the call or the Stop that is waiting for it. Returns false if none is. */
    boolean takeAnswer(JsonNode answer) {
        String event = answer.path("hookEvent").asText();
        PendingCall call = calls.get(answer.path("toolUseID").asText());
        if (call != null && !call.emitted && !event.startsWith("PostToolUse")) {
            call.before = call.before.withAnswer(answer);
            return true;
        }
        if (stop != null && event.endsWith("Stop")) {
            stop = stop.withAnswer(answer);
            return true;
        }
        return false;
    }

    void stopHooksAnswered(JsonNode summary) {
        if (stop != null) {
            stop = stop.withAnswer(summary);
            stopSummary = summary;
        }
    }

    void interrupted() {
        stop = stopSummary == null ? null : stop;
    }

    /** The events that have happened, unless later rows say otherwise: calls without a result, and the Stop. */
    Stream<RecordedEvent> pending() {
        return Stream.concat(
                calls.values().stream().filter(call -> !call.emitted).map(call -> call.before),
                Stream.ofNullable(agentId.isEmpty() ? stop : null));
    }

    void endTurn() throws InterruptedException {
        endTurn(RecordedOutcome.RAN);
    }

    /** Emits the pending Stop, if there is one. */
    void endTurn(RecordedOutcome outcome) throws InterruptedException {
        emitPendingCalls();
        if (stop != null && agentId.isEmpty()) {
            listener.accept(stop.event().name().equals("Stop") ? stop.with(outcome) : stop);
        }
        stopBlocked = outcome.blockedByHook();
        stop = null;
        stopSummary = null;
        lastMessage = "";
    }

    void stopSubagent() throws InterruptedException {
        emitPendingCalls();
        String path = record.file().toAbsolutePath().toString();
        RecordedEvent end = entry("SubagentStop", stopFields().put("agent_transcript_path", path), List.of());
        for (JsonNode answer : stop == null ? List.<JsonNode>of() : stop.answers()) {
            end = end.withAnswer(answer);
        }
        listener.accept(end);
    }

    private void emitPendingCalls() throws InterruptedException {
        for (PendingCall call : calls.values()) {
            emitPreToolUse(call, null);
        }
        calls.clear();
    }

    private ObjectNode stopFields() {
        return Json.object().put("stop_hook_active", stopBlocked).put("last_assistant_message", lastMessage);
    }

    private static ObjectNode toolFields(String tool, JsonNode input, String id) {
        return Json.object()
                .put("tool_name", tool)
                .<ObjectNode>set("tool_input", input)
                .put("tool_use_id", id);
    }

    private RecordedEvent entry(String name, ObjectNode fields, List<String> reconstructed) {
        ObjectNode input = Json.object().put("session_id", session).put("transcript_path", transcript);
        putUnlessEmpty(input, "cwd", cwd);
        putUnlessEmpty(input, "prompt_id", promptId);
        putUnlessEmpty(input, "permission_mode", mode);
        if (!agentId.isEmpty()) {
            input.put("agent_id", agentId).put("agent_type", agentType);
        }
        input.put("hook_event_name", name).setAll(fields);
        return new RecordedEvent(
                new HookEvent(input),
                record.file(),
                record.line(),
                TranscriptRows.text(record.json(), "timestamp", "written_at"),
                reconstructed);
    }

    private static void putUnlessEmpty(ObjectNode input, String field, String value) {
        if (!value.isEmpty()) {
            input.put(field, value);
        }
    }
}
