package dev.hookstudio.recording.transcript;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.FileToolPaths;
import dev.hookstudio.recording.RecordedOutcome;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads fields from a row of a transcript or of {@code stream-json}. The two name the same fields differently. */
public final class TranscriptRows {
    /** User rows that Claude Code wrote itself. */
    private static final List<String> NOT_PROMPTS = List.of(
            "<local-command-",
            "<command-name>",
            "<bash-input>",
            "<bash-stdout>",
            "<bash-stderr>",
            "[Request interrupted by user",
            "Stop hook feedback:");

    /** What the user typed. The command is empty unless it was a slash command. */
    public record Prompt(String text, String command, String arguments) {}

    /** A prompt that a hook refused. Its text is empty if the notice leaves it out. */
    record BlockedPrompt(String prompt, String reason) {}

    private TranscriptRows() {}

    static JsonNode either(JsonNode row, String key, String otherKey) {
        JsonNode value = row.get(key);
        return value != null && !value.isNull() ? value : row.path(otherKey);
    }

    static String text(JsonNode row, String key, String otherKey) {
        return Json.text(either(row, key, otherKey));
    }

    static JsonNode content(JsonNode row) {
        return row.path("message").path("content");
    }

    static boolean is(JsonNode node, String type) {
        return node.path("type").asText().equals(type);
    }

    /** Content is a string or a list of blocks. */
    static String text(JsonNode content) {
        if (!content.isArray()) {
            return content.asText("");
        }
        return content.valueStream()
                .filter(block -> is(block, "text"))
                .map(block -> block.path("text").asText())
                .collect(joining("\n"));
    }

    public static Optional<Prompt> prompt(JsonNode row) {
        if (!is(row, "user")
                || Stream.of("isMeta", "isSynthetic", "isCompactSummary", "isSidechain")
                        .anyMatch(flag -> row.path(flag).asBoolean())) {
            return Optional.empty();
        }
        String text = text(content(row));
        if (text.isBlank() || NOT_PROMPTS.stream().anyMatch(text::startsWith)) {
            return Optional.empty();
        }
        String command = text.startsWith("<command-message>")
                ? tagged(text, "command-name").replaceFirst("^/", "")
                : "";
        String arguments = tagged(text, "command-args");
        return Optional.of(
                command.isEmpty()
                        ? new Prompt(text, "", "")
                        : new Prompt(("/" + command + " " + arguments).strip(), command, arguments));
    }

    /** A prompt that was typed during a tool call. */
    static Optional<String> queuedPrompt(JsonNode row) {
        JsonNode attachment = row.path("attachment");
        boolean typed = is(attachment, "queued_command")
                && attachment.path("commandMode").asText().equals("prompt")
                && !attachment.path("isMeta").asBoolean()
                && !row.path("isMeta").asBoolean();
        return typed ? Optional.of(text(attachment.path("prompt"))).filter(text -> !text.isBlank()) : Optional.empty();
    }

    static Optional<BlockedPrompt> blockedPrompt(JsonNode row) {
        String notice = row.path("content").asText();
        if (!notice.startsWith("UserPromptSubmit operation blocked by hook")) {
            return Optional.empty();
        }
        String[] parts = notice.split("\nOriginal prompt: ", 2);
        return Optional.of(new BlockedPrompt(parts.length > 1 ? parts[1] : "", parts[0].strip()));
    }

    /** The block in a {@code stop_hook_summary}, which lists the handlers that merely failed among its errors too. */
    static Optional<RecordedOutcome> stopBlock(JsonNode summary) {
        List<String> errors = Json.texts(summary.path("hookErrors"));
        Set<Integer> failed = summary.path("failedHookErrorIndexes")
                .valueStream()
                .map(JsonNode::asInt)
                .collect(toSet());
        Stream<String> blocks = IntStream.range(0, errors.size())
                .filter(index -> !failed.contains(index))
                .mapToObj(errors::get);
        return Stream.concat(blocks, Json.texts(summary.path("hookAdditionalContext")).stream())
                .findFirst()
                .map(RecordedOutcome::hookBlock);
    }

    /** A call's input as hooks get it, with an absolute path. */
    static JsonNode input(JsonNode call, String cwd) {
        if (!(call.path("input") instanceof ObjectNode input)) {
            return Json.object();
        }
        String path = input.path("file_path").asText("");
        boolean relative = !path.isEmpty()
                && "/~".indexOf(path.charAt(0)) < 0
                && cwd.startsWith("/")
                && !call.path("name").asText().startsWith("mcp__");
        return relative ? input.put("file_path", FileToolPaths.absolute(path, cwd)) : input;
    }

    public static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
    }

    private static String tagged(String text, String tag) {
        int open = text.indexOf("<" + tag + ">");
        int close = text.lastIndexOf("</" + tag + ">");
        return open < 0 || close < open
                ? ""
                : text.substring(open + tag.length() + 2, close).strip();
    }
}
