package dev.hookstudio.bench;

import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.SyntaxException;
import dev.hookstudio.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and shows calls, one per line: a Bash command, {@code Read(.env)} for another tool, or any event as JSON. */
public final class CallLines {
    public static final int MAX_LINES = 500;

    private static final Pattern TOOL = Pattern.compile("(\\w+)\\((.+)\\)");

    private CallLines() {}

    /** Blank lines and comments are left out. An error names the line. */
    public static List<HookEvent> read(String text, Places places) {
        List<String> lines = Words.withoutBom(text).lines().map(String::strip).toList();
        if (lines.size() > MAX_LINES) {
            throw new InputException("That is more than " + MAX_LINES + " lines, the most that are taken at once");
        }
        List<HookEvent> events = new ArrayList<>();
        for (int at = 0; at < lines.size(); at++) {
            try {
                if (!lines.get(at).isEmpty() && !lines.get(at).startsWith("#")) {
                    events.add(readOne(lines.get(at), places));
                }
            } catch (SyntaxException e) {
                throw new InputException("Line " + (at + 1) + ": " + e.problem(), e);
            }
        }
        return events;
    }

    /** The event on one line, much as it would be typed. */
    public static String show(HookEvent event, Places places) {
        String text = typed(event, places)
                .orElse(event.subject())
                .replace(places.project() + "/", "")
                .replaceAll("\n *", " ↵ ")
                .replaceAll("(?<=^| ) (?!↵)", "␣");
        String call = event.tool().equals("Bash") || event.tool().isEmpty() ? text : event.tool() + "(" + text + ")";
        return event.name().equals("PreToolUse") ? call : (event.name() + " " + call).strip();
    }

    /** What one types for the event: its command, its path from the project, or its prompt. Empty if it has none. */
    public static Optional<String> typed(HookEvent event, Places places) {
        String project = places.project() + "/";
        return pathField(event)
                .map(field -> event.toolInput().path(field).asText())
                .map(path -> path.startsWith(project) ? path.substring(project.length()) : path)
                .or(() -> event.withSubject("").map(possible -> event.subject()));
    }

    /** The reverse of {@link #typed}. */
    public static Optional<HookEvent> withTyped(HookEvent event, String text, Places places) {
        // Claude Code sends absolute paths.
        String path = text.startsWith("~/")
                ? places.home() + text.substring(1)
                : text.matches("(?s)(/|\\w:[/\\\\]).*") ? text : places.project() + "/" + text;
        return pathField(event).map(field -> event.withInput(field, path)).or(() -> event.withSubject(text));
    }

    /** Whether a line stands for something other than a Bash command. */
    public static boolean namesItsKind(String line) {
        return isJson(line) || otherTool(line).isPresent();
    }

    private static boolean isJson(String line) {
        return line.matches("(?s)\\{\\s*\".*");
    }

    private static Optional<Matcher> otherTool(String line) {
        return Optional.of(TOOL.matcher(line))
                .filter(named -> named.matches() && Catalogue.sampleTools().contains(named.group(1)));
    }

    private static Optional<String> pathField(HookEvent event) {
        return Stream.of("file_path", "notebook_path", event.tool().equals("Grep") ? "path" : "")
                .filter(field -> event.toolInput().path(field).isTextual())
                .findFirst();
    }

    public static HookEvent readOne(String line, Places places) {
        if (isJson(line)) {
            return HookEvent.parse(line);
        }
        String tool = otherTool(line).map(named -> named.group(1)).orElse("Bash");
        String text = otherTool(line).map(named -> named.group(2)).orElse(line);
        HookEvent sample = Catalogue.sample(Catalogue.get("PreToolUse"), tool, places.project());
        var call = new HookEvent(sample.input().deepCopy().retain("hook_event_name", "cwd", "tool_name", "tool_input"));
        return tool.equals("Bash")
                ? call.with("tool_input", Json.object().put("command", text))
                : withTyped(call, text, places)
                        .orElseThrow(() -> new SyntaxException(0, "write a call of " + tool + " as JSON"));
    }
}
