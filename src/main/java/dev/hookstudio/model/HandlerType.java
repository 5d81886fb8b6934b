package dev.hookstudio.model;

import static dev.hookstudio.model.Field.optional;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Field.JsonType;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The five kinds of handler, and the fields of each. */
public enum HandlerType {
    COMMAND,
    HTTP,
    MCP_TOOL,
    PROMPT,
    AGENT;

    private static final List<Field> COMMON = List.of(
            optional("if", JsonType.TEXT, "One permission rule, such as Bash(git push *) or Edit(*.ts)"),
            optional("timeout", JsonType.SECONDS, "Seconds until the handler is killed"),
            optional("statusMessage", JsonType.TEXT, "Shown while the handler runs"),
            optional("once", JsonType.FLAG, "Run once a session. Counts in skills only"));
    private static final Field ON_FAILURE = optional(
            "onFailure", JsonType.TEXT, "Whether an error or a timeout blocks the action", "continue", "block");
    private static final Field QUESTION = Field.required("prompt", "The question. $ARGUMENTS stands for the event");
    private static final Field MODEL = optional("model", JsonType.TEXT, "The model that answers");

    /** What a browser takes for a URL, which is more than {@link java.net.URI} does. A variable is not replaced first. */
    private static final Pattern URL = Pattern.compile(
            "(?is)https?:/*+(?:[^/?#@]*+@)?(?:\\[[\\da-f:.]++]|[^\\s/?#:<>]++)(?::\\d{0,5})?(?:[/?#].*)?"
                    + "|(?!https?:)[a-z][a-z\\d+.-]*+:.*");

    public static Optional<HandlerType> named(String id) {
        return Words.constant(values(), id);
    }

    public boolean asksModel() {
        return this == PROMPT || this == AGENT;
    }

    /** Every field but {@code type}. The field that says what to run comes first. */
    public List<Field> fields() {
        List<Field> own = switch (this) {
            case COMMAND ->
                List.of(
                        Field.required("command", "Run by /bin/sh in the event's folder, with the event on stdin"),
                        optional(
                                "args",
                                JsonType.TEXTS,
                                "With arguments, the command is started directly, with no shell"),
                        optional("shell", JsonType.TEXT, "The shell that runs the command", "bash", "powershell"),
                        optional("async", JsonType.FLAG, "Run in the background. It then decides nothing"),
                        optional("asyncRewake", JsonType.FLAG, "Run in the background, and wake Claude on exit 2"),
                        optional(
                                "rewakeMessage",
                                JsonType.TEXT,
                                "With asyncRewake: what Claude is told before the output"),
                        optional("rewakeSummary", JsonType.TEXT, "With asyncRewake: the line that the user sees"),
                        ON_FAILURE);
            case HTTP ->
                List.of(
                        Field.required("url", "The event is posted here"),
                        optional("headers", JsonType.TEXT_MAP, "Request headers; $NAME reads an allowed variable"),
                        optional("allowedEnvVars", JsonType.TEXTS, "The variables that headers may read"),
                        ON_FAILURE);
            case MCP_TOOL ->
                List.of(
                        Field.required("server", "A connected MCP server"),
                        Field.required("tool", "The tool to call on it"),
                        optional("input", JsonType.OBJECT, "The tool's input; ${tool_input.x} reads the event"),
                        ON_FAILURE);
            case PROMPT ->
                List.of(
                        QUESTION,
                        MODEL,
                        optional("continueOnBlock", JsonType.FLAG, "After a no, tell Claude why and go on"));
            case AGENT -> List.of(QUESTION, MODEL);
        };
        return Stream.concat(own.stream(), COMMON.stream()).toList();
    }

    /** Why Claude Code would call this handler malformed, if it would. */
    public static Optional<String> problem(JsonNode handler) {
        if (!handler.isObject()) {
            return Optional.of("a handler must be an object");
        }
        String[] ids = Stream.of(values()).map(Words::id).toArray(String[]::new);
        return Field.required("type", "", ids)
                .problemIn(handler)
                .or(() -> named(handler.path("type").asText()).orElseThrow().fields().stream()
                        .flatMap(field -> field.problemIn(handler).stream())
                        .findFirst())
                .or(() -> Optional.of(handler.path("url").asText())
                        .filter(url -> handler.path("type").asText().equals("http")
                                && !URL.matcher(url.strip()).matches())
                        .map(url -> "\"url\" must be a whole URL, not \"" + Words.brief(url, 40) + '"'));
    }
}
