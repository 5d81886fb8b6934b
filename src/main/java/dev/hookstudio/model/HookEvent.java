package dev.hookstudio.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.JsonReader;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Tree;
import java.util.List;
import java.util.Optional;

/** The input that handlers get on stdin. It is never changed once made. */
public record HookEvent(ObjectNode input) {
    private static final List<String> PATH_FIELDS = List.of("file_path", "notebook_path", "path");
    private static final List<String> SUBJECTS = List.of(
            "command",
            "file_path",
            "notebook_path",
            "pattern",
            "url",
            "query",
            "skill",
            "description",
            "prompt",
            "last_assistant_message",
            "task_subject",
            "message",
            "source",
            "trigger",
            "reason",
            "agent_type");

    /** Reads an event that a user wrote, or throws a {@link SyntaxException} that names the field. */
    public static HookEvent parse(String text) {
        return of(JsonReader.read(text));
    }

    public static HookEvent of(Tree tree) {
        if (!(tree.value() instanceof ObjectNode input)) {
            throw new SyntaxException(tree.span().start(), "an event must be a JSON object");
        }
        var event = new HookEvent(input);
        boolean aboutTool =
                Catalogue.find(event.name()).filter(EventSpec::isAboutTool).isPresent();
        for (Field field : List.of(
                Field.required("hook_event_name", ""),
                Field.optional("cwd", Field.JsonType.TEXT, ""),
                new Field("tool_name", Field.JsonType.TEXT, aboutTool, List.of(), ""),
                Field.optional("tool_input", Field.JsonType.OBJECT, ""))) {
            field.problemIn(input).ifPresent(problem -> {
                throw new SyntaxException(
                        tree.child(field.name()).orElse(tree).span().start(), problem);
            });
        }
        return event;
    }

    public String name() {
        return text("hook_event_name");
    }

    public String text(String field) {
        return input.path(field).asText("");
    }

    public String tool() {
        return text("tool_name");
    }

    public JsonNode toolInput() {
        return input.path("tool_input");
    }

    public String session() {
        return text("session_id");
    }

    public String cwd() {
        return text("cwd");
    }

    /** The permission mode as it is written; empty if none is. */
    public String mode() {
        return text("permission_mode");
    }

    public String callId() {
        return text("tool_use_id");
    }

    /** What a Bash call runs. */
    public String command() {
        return toolInput().path("command").asText("");
    }

    /** The path that a file tool is given. */
    public Optional<String> toolPath() {
        return firstTextField(toolInput(), PATH_FIELDS)
                .map(field -> toolInput().path(field).asText());
    }

    public String agentId() {
        return text("agent_id");
    }

    public String agentType() {
        return text("agent_type");
    }

    public HookEvent with(String field, JsonNode value) {
        ObjectNode copy = Json.object().setAll(input);
        return new HookEvent(copy.set(field, value));
    }

    public HookEvent with(String field, String value) {
        return with(field, TextNode.valueOf(value));
    }

    /** The main text of the event, such as its command, path or prompt. */
    public String subject() {
        return subjectField()
                .map(field -> subjectOwner().path(field).asText())
                .orElseGet(() -> toolInput().isObject() ? Json.compact(toolInput()) : "");
    }

    /** A copy with another {@link #subject}; empty if no single field holds the subject. */
    public Optional<HookEvent> withSubject(String subject) {
        return subjectField().map(field -> toolInput().isObject() ? withInput(field, subject) : with(field, subject));
    }

    /** With one field of the tool's input set. */
    public HookEvent withInput(String field, String value) {
        ObjectNode copy = toolInput() instanceof ObjectNode own ? own.deepCopy() : Json.object();
        return with("tool_input", copy.put(field, value));
    }

    private JsonNode subjectOwner() {
        return toolInput().isObject() ? toolInput() : input;
    }

    private Optional<String> subjectField() {
        return firstTextField(subjectOwner(), SUBJECTS);
    }

    private static Optional<String> firstTextField(JsonNode owner, List<String> fields) {
        return fields.stream().filter(field -> owner.path(field).isTextual()).findFirst();
    }

    public String title() {
        return tool().isEmpty() ? name() : name() + " " + tool();
    }

    @Override
    public String toString() {
        return input.toString();
    }
}
