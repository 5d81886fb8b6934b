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
                    events.add(event(lines.get(at), places));
                }
            } catch (SyntaxException e) {
                throw new InputException("Line " + (at + 1) + ": " + e.problem(), e);
            }
        }
        return events;
    }

    /** The event on one line, much as it would be typed. */
    public static String show(HookEvent event, Places places) {
        String subject =
                event.tool().equals("Grep") ? event.toolInput().path("path").asText(event.subject()) : event.subject();
        String text = subject.replace(places.project() + "/", "")
                .replaceAll("\n *", " ↵ ")
                .replaceAll("(?<=^| ) (?!↵)", "␣");
        String call = event.tool().equals("Bash") || event.tool().isEmpty() ? text : event.tool() + "(" + text + ")";
        return event.name().equals("PreToolUse") ? call : (event.name() + " " + call).strip();
    }

    private static HookEvent event(String line, Places places) {
        if (line.matches("\\{\\s*\".*")) {
            return HookEvent.parse(line);
        }
        Matcher named = TOOL.matcher(line);
        boolean other = named.matches() && Catalogue.sampleTools().contains(named.group(1));
        String tool = other ? named.group(1) : "Bash";
        HookEvent sample = Catalogue.sample(Catalogue.get("PreToolUse"), tool, places.project());
        var call = new HookEvent(sample.input().deepCopy().retain("hook_event_name", "cwd", "tool_name", "tool_input"));
        String subject = other ? named.group(2) : line;
        if (tool.equals("Bash")) {
            return call.with("tool_input", Json.object().put("command", subject));
        }
        String field = Stream.of("file_path", "path")
                .filter(call.toolInput()::has)
                .findFirst()
                .orElse("");
        if (field.isEmpty()) {
            return call.withSubject(subject)
                    .orElseThrow(() -> new SyntaxException(0, "write a call of " + tool + " as JSON"));
        }
        // Claude Code sends absolute paths.
        if (subject.startsWith("~/")) {
            return call.withInput(field, places.home() + subject.substring(1));
        }
        return call.withInput(field, subject.startsWith("/") ? subject : places.project() + "/" + subject);
    }
}
