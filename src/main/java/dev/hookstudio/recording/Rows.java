package dev.hookstudio.recording;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.text.Json;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads single rows of a transcript or of {@code stream-json}, which spell the same things in two ways. */
final class Rows {
    /** User rows that Claude Code wrote itself. */
    private static final List<String> NOT_PROMPTS = List.of(
            "<local-command-",
            "<command-name>",
            "<bash-input>",
            "<bash-stdout>",
            "<bash-stderr>",
            "[Request interrupted by user",
            "Stop hook feedback:");
    /** How releases without {@code toolDenialKind} worded a refusal. */
    private static final List<String> REFUSALS = List.of(
            "The user doesn't want to ",
            "Claude requested permissions to ",
            "Permission to use ",
            "This command requires approval",
            "This Bash command contains multiple operations");

    private static final Pattern HOOK_REFUSAL =
            Pattern.compile("PreToolUse:\\S+ hook error|\\S+ operation blocked by hook|Hook PreToolUse:\\S+ denied");

    /** What became of a tool call. */
    enum Ending {
        DONE,
        FAILED,
        REFUSED,
        BLOCKED_BY_HOOK,
        INVALID
    }

    /** What the user typed. The command is empty unless it was a slash command. */
    record Prompt(String text, String command, String arguments) {}

    private Rows() {}

    static JsonNode either(JsonNode row, String key, String otherKey) {
        return row.hasNonNull(key) ? row.get(key) : row.path(otherKey);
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
        return content.isArray()
                ? content.valueStream()
                        .filter(block -> is(block, "text"))
                        .map(block -> block.path("text").asText())
                        .collect(joining("\n"))
                : content.asText("");
    }

    static Optional<Prompt> prompt(JsonNode row) {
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

    static Ending ending(JsonNode row, JsonNode result) {
        JsonNode meta = row.path("tool_result_meta")
                .valueStream()
                .filter(known -> known.path("id").equals(result.path("tool_use_id")))
                .findFirst()
                .orElse(row);
        boolean denied = meta.hasNonNull("toolDenialKind") || meta.hasNonNull("non_execution_kind");
        if (!denied && !result.path("is_error").asBoolean()) {
            return Ending.DONE;
        }
        String text = text(result.path("content"));
        if (text.startsWith("<tool_use_error>")) {
            return Ending.INVALID;
        }
        JsonNode decision = either(meta, "permissionDecision", "permission_decision");
        if (HOOK_REFUSAL.matcher(text).lookingAt()
                || (denied && text(decision, "reasonCode", "reason_code").equals("hook:PreToolUse"))) {
            return Ending.BLOCKED_BY_HOOK;
        }
        return denied || REFUSALS.stream().anyMatch(text::startsWith) ? Ending.REFUSED : Ending.FAILED;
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
        if (!relative) {
            return input;
        }
        Deque<String> parts = new ArrayDeque<>();
        for (String part : (cwd + "/" + path).split("/", -1)) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return input.put("file_path", "/" + String.join("/", parts));
    }

    /** The nearest thing to a tool's response, for rows that keep only what Claude was shown. */
    static JsonNode guessedResponse(String tool, JsonNode result) {
        JsonNode content = result.has("content") ? result.get("content") : TextNode.valueOf("");
        return tool.equals("Bash")
                ? Json.object().put("stdout", text(content)).put("stderr", "").put("interrupted", false)
                : content;
    }

    static String stem(Path file) {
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
