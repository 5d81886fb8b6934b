package dev.hookstudio.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.text.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The main conversation of a session, or one subagent's. It turns its own tool calls and endings into events. */
final class Conversation {
    /** A call waits for its result, which alone tells whether hooks saw it. */
    static final class PendingCall {
        final String id;
        final String tool;
        final JsonNode input;
        final List<JsonNode> answers = new ArrayList<>();
        private final RecordedEvent before;
        private boolean announced;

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
    private Frame frame;
    private @Nullable RecordedEvent stop;
    private List<JsonNode> stopAnswers = List.of();
    private String lastWords = "";
    private boolean stopBlocked;

    Conversation(String session, Frame first, Recording.EventSink listener) {
        this(session, first.file().toAbsolutePath().toString(), "", "", first, listener);
    }

    private Conversation(
            String session,
            String transcript,
            String agentId,
            String agentType,
            Frame first,
            Recording.EventSink listener) {
        this.session = session;
        this.transcript = transcript;
        this.agentId = agentId;
        this.agentType = agentType;
        this.frame = first;
        this.listener = listener;
    }

    Conversation startSubagent(String id, String type, Frame first) throws InterruptedException {
        var agent = new Conversation(session, transcript, id, type, first, listener);
        agent.cwd = cwd;
        agent.mode = mode;
        agent.promptId = promptId;
        agent.see(first);
        agent.emit("SubagentStart", Json.object(), type.isEmpty() ? List.of("agent_type") : List.of());
        return agent;
    }

    /** Notes what later events take from the rows before them. */
    void see(Frame row) {
        frame = row;
        cwd = row.json().path("cwd").asText(cwd);
        mode = row.json().path("permissionMode").asText(mode);
        promptId = row.json().path("promptId").asText(promptId);
    }

    void emit(String name, ObjectNode fields, List<String> guessed) throws InterruptedException {
        listener.accept(entry(name, fields, guessed));
    }

    void says(JsonNode row) throws InterruptedException {
        if (!stopAnswers.isEmpty()) {
            // Claude also goes on without a prompt when a background task ends.
            JsonNode summary = stopAnswers.get(0);
            endTurn(!summary.path("hookErrors").isEmpty()
                    || !summary.path("hookAdditionalContext").isEmpty());
        }
        JsonNode content = Rows.content(row);
        String text = Rows.text(content);
        lastWords = text.isEmpty() ? lastWords : text;
        boolean goesOn = false;
        for (JsonNode block : content) {
            if (Rows.is(block, "tool_use") && !block.path("name").asText().isEmpty()) {
                ObjectNode fields = toolFields(
                        block.path("name").asText(),
                        Rows.input(block, cwd),
                        block.path("id").asText());
                calls.putIfAbsent(block.path("id").asText(), new PendingCall(entry("PreToolUse", fields, List.of())));
                goesOn = true;
            }
        }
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
                : entry("Stop", ending(), List.of());
    }

    void typesMeanwhile(String prompt) throws InterruptedException {
        listener.accept(entry("UserPromptSubmit", Json.object().put("prompt", prompt), List.of())
                .inMidTurn());
    }

    /** Gives the call's PreToolUse, once. What became of it is null if its result never came. */
    void announce(PendingCall call, @Nullable Recorded recorded) throws InterruptedException {
        if (!call.announced) {
            call.announced = true;
            listener.accept(recorded == null ? call.before : call.before.with(recorded.with(call.answers)));
        }
    }

    void finish(PendingCall call, ToolResult result, Recorded recorded) throws InterruptedException {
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

    void stopHooksAnswered(JsonNode summary) {
        stopAnswers = stop == null ? List.of() : List.of(summary);
    }

    void interrupted() {
        stop = stopAnswers.isEmpty() ? null : stop;
    }

    /** Gives the Stop that is due, if one is. */
    void endTurn(boolean blocked) throws InterruptedException {
        announceRest();
        if (stop != null && agentId.isEmpty()) {
            var course = blocked ? Recorded.Course.DENIED_BY_HOOK : Recorded.Course.RAN;
            listener.accept(
                    stop.event().name().equals("Stop") ? stop.with(new Recorded(course, "", stopAnswers)) : stop);
        }
        stopBlocked = blocked;
        stop = null;
        stopAnswers = List.of();
        lastWords = "";
    }

    void stopSubagent() throws InterruptedException {
        announceRest();
        emit(
                "SubagentStop",
                ending().put(
                                "agent_transcript_path",
                                frame.file().toAbsolutePath().toString()),
                List.of());
    }

    private void announceRest() throws InterruptedException {
        for (PendingCall call : calls.values()) {
            announce(call, null);
        }
        calls.clear();
    }

    private ObjectNode ending() {
        return Json.object().put("stop_hook_active", stopBlocked).put("last_assistant_message", lastWords);
    }

    private static ObjectNode toolFields(String tool, JsonNode input, String id) {
        return Json.object()
                .put("tool_name", tool)
                .<ObjectNode>set("tool_input", input)
                .put("tool_use_id", id);
    }

    private RecordedEvent entry(String name, ObjectNode fields, List<String> guessed) {
        ObjectNode input = Json.object().put("session_id", session).put("transcript_path", transcript);
        putKnown(input, "cwd", cwd);
        putKnown(input, "prompt_id", promptId);
        putKnown(input, "permission_mode", mode);
        if (!agentId.isEmpty()) {
            input.put("agent_id", agentId).put("agent_type", agentType);
        }
        input.put("hook_event_name", name).setAll(fields);
        return new RecordedEvent(
                new HookEvent(input),
                frame.file(),
                frame.line(),
                Rows.text(frame.json(), "timestamp", "written_at"),
                guessed);
    }

    private static void putKnown(ObjectNode input, String field, String value) {
        if (!value.isEmpty()) {
            input.put(field, value);
        }
    }
}
