package dev.hookstudio.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A handler as it is written in a file, well formed or not.
 *
 * @param event the key that it stands under
 * @param matcher its group's matcher; empty if there is none
 * @param pointer where it is in the file: ending in event, group index, "hooks", index, unless it is malformed
 * @param inactive why it can never run; null if it can
 */
public record Handler(
        Source source,
        String event,
        String matcher,
        JsonNode fields,
        Pointer pointer,
        Span span,
        int line,
        @Nullable String inactive) {

    /** Each way in which a release may have named a handler in the files that it stored, today's first. */
    public static final List<Function<Handler, String>> NAMINGS =
            List.of(Handler::name, Handler::formerName, Handler::beginning);

    private static final Pattern SCRIPT =
            Pattern.compile("[^\\s\"'/\\\\=]++(?<=\\.(?:sh|bash|py|js|mjs|cjs|ts|rb|ps1))");

    public Layer layer() {
        return source.layer();
    }

    public boolean isActive() {
        return inactive == null;
    }

    /** Marks it inactive. If it already is, the earlier reason is kept. */
    public Handler switchedOff(String why) {
        return isActive() ? new Handler(source, event, matcher, fields, pointer, span, line, why) : this;
    }

    /** The event that triggers it. In an agent's frontmatter, Stop means SubagentStop. */
    public String firesOn() {
        return layer() == Layer.AGENT && event.equals("Stop") ? "SubagentStop" : event;
    }

    /** A handler with a missing or unknown type is shown as a command. It never runs. */
    public HandlerType type() {
        return HandlerType.named(text("type")).orElse(HandlerType.COMMAND);
    }

    public String text(String field) {
        return fields.path(field).asText("");
    }

    public boolean flag(String field) {
        return fields.path(field).booleanValue();
    }

    /** What it runs, calls or asks, as written. */
    public String target() {
        return switch (type()) {
            case COMMAND ->
                fields.isObject()
                        ? (text("command") + " " + String.join(" ", Json.texts(fields.path("args")))).strip()
                        : Json.text(fields);
            case HTTP -> text("url");
            case MCP_TOOL -> text("server") + " " + text("tool");
            case PROMPT, AGENT -> text("prompt");
        };
    }

    /** A short name: the script that it starts, or else the start of its text. */
    public String name() {
        return script().orElseGet(this::beginning);
    }

    /** Its name in a sentence, where the start of a command or a prompt would not read. */
    public String shortName() {
        return switch (type()) {
            case COMMAND ->
                script().orElseGet(() -> "inline "
                        + ScriptName.firstProgram(target())
                                .map(program -> program + " ")
                                .orElse("") + "hook");
            case HTTP -> "HTTP hook";
            case MCP_TOOL -> "MCP hook";
            case PROMPT, AGENT -> Words.id(type()) + " hook";
        };
    }

    /** The short name with its layer, as in "guard.sh (Project)". */
    public String mention() {
        return shortName() + " (" + source.title() + ")";
    }

    private Optional<String> script() {
        if (type() != HandlerType.COMMAND) {
            return Optional.empty();
        }
        return isExecForm()
                ? ScriptName.among(Stream.concat(Stream.of(text("command")), Json.texts(fields.path("args")).stream())
                        .toList())
                : ScriptName.in(text("command"));
    }

    /** The name that older cases and ignored findings may use for it: the first script that it mentions. */
    public String formerName() {
        String target = target();
        Matcher script = SCRIPT.matcher(target.substring(0, Math.min(target.length(), 400)));
        return type() == HandlerType.COMMAND && script.find() ? script.group() : beginning();
    }

    /** Whether a stored case or ignored finding may mean it by this name. */
    public boolean answersTo(String stored) {
        return NAMINGS.stream().anyMatch(naming -> naming.apply(this).equals(stored));
    }

    private String beginning() {
        return Words.brief(type() == HandlerType.COMMAND ? target() : Words.id(type()) + ": " + target(), 40);
    }

    public String title() {
        return source.title() + " " + name();
    }

    public boolean isAsync() {
        return (flag("async") || flag("asyncRewake")) && type() == HandlerType.COMMAND;
    }

    public Handler withFields(JsonNode other) {
        return new Handler(source, event, matcher, other, pointer, span, line, inactive);
    }

    public boolean isExecForm() {
        return fields.has("args");
    }

    public double timeout(EventSpec spec) {
        return fields.path("timeout").asDouble(spec.timeoutOf(type()));
    }

    /** Matching settings handlers with the same identity run once. */
    public record Identity(HandlerType type, String target, JsonNode args, JsonNode input, String condition) {}

    public Identity identity() {
        return new Identity(type(), target(), fields.path("args"), fields.path("input"), text("if"));
    }

    /** Whether the other has the same file and position, perhaps in another version of that file. */
    public boolean hasSamePosition(Handler other) {
        return source.file().equals(other.source.file()) && pointer.equals(other.pointer);
    }
}
