package dev.hookstudio.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.recording.Incident;
import dev.hookstudio.replay.why.Explanation;
import dev.hookstudio.replay.why.LatestIncidents;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What {@code why} prints. It is meant for pasting, so of an event it holds only the tool and what the call was about. */
public final class WhyOutput {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());
    /** The fields of a tool's input that tell which call it was. The others may hold prompts and file contents. */
    private static final List<String> NAMING_FIELDS =
            List.of("command", "file_path", "notebook_path", "url", "pattern", "path", "skill", "subagent_type");

    /** What the user tells Claude with a refusal is a prompt too. */
    private static final Pattern TYPED_BY_USER = Pattern.compile("(?is)(the user said:|reason for the rejection:).*");

    private static final int MAX_REASON_LINES = 8;
    private static final int MAX_LINE = 300;

    private final Places places;
    private final Shareable safe;
    private final LatestIncidents latest;

    public WhyOutput(Places places, Shareable safe, LatestIncidents latest) {
        this.safe = safe;
        this.places = places;
        this.latest = latest;
    }

    public void print(Terminal terminal) {
        if (latest.entries().isEmpty()) {
            terminal.print(
                    latest.hasOutcomes()
                            ? "No denial, question or hook error was recorded."
                            : "No outcome is recorded here. Only a transcript says what became of a call.");
        }
        String gap = "";
        for (Explanation one : latest.entries()) {
            String time =
                    one.entry().instant().map(at -> TIME.format(at) + "  ").orElse("");
            terminal.print(gap + time + line(Words.capital(one.summary())));
            printDetails(terminal, one);
            gap = "\n";
        }
        if (!latest.whole()) {
            terminal.print("\nOlder history was not read. --all searches it too.");
        }
    }

    public JsonNode json() {
        ObjectNode json = Json.object();
        ArrayNode entries = json.putArray("entries");
        latest.entries().forEach(one -> entries.add(json(one)));
        return json.put("whole", latest.whole());
    }

    private void printDetails(Terminal terminal, Explanation one) {
        HookEvent event = named(one);
        String subject = event.toolInput()
                .valueStream()
                .findFirst()
                .map(JsonNode::asText)
                .orElse("");
        String title = event.name().equals("PreToolUse") ? event.tool() : event.title();
        terminal.print(2, Words.brief(subject.isEmpty() ? title : title + ": " + subject, MAX_LINE));
        List<String> reason =
                reason(one).lines().filter(text -> !text.isBlank()).toList();
        reason.stream().limit(MAX_REASON_LINES).forEach(text -> terminal.print(2, "> " + Words.brief(text, MAX_LINE)));
        if (reason.size() > MAX_REASON_LINES) {
            terminal.print(2, "> …");
        }
        terminal.print(2, line(one.caveat()));
        for (Handler handler : one.handlers()) {
            terminal.print(
                    2,
                    line(place(handler.source(), handler.line()) + "  "
                            + safe.handler(handler).target()));
        }
        PermissionRule rule = one.rule();
        if (rule != null) {
            terminal.print(2, line(place(rule.source(), rule.line()) + "  " + safe.rule(rule)));
        }
    }

    private ObjectNode json(Explanation one) {
        Incident incident = one.incident();
        String time = one.entry().time();
        ObjectNode json = Json.object().put("time", time.isEmpty() ? null : time);
        json.set("event", named(one).input());
        json.put("outcome", Words.id(incident.effect()))
                .put("by", Words.id(incident.by()))
                .put("reason", reason(one));
        if (incident.effect() == Incident.Effect.ASKS) {
            json.put("agreed", one.agreed());
        }
        PermissionRule rule = one.rule();
        if (rule != null) {
            putPlace(json.put("rule", safe.rule(rule)), rule.source(), rule.line());
        }
        if (!incident.command().isEmpty()) {
            json.put("hook", safe.text(one.hook()));
            one.handlers().forEach(handler -> putPlace(json, handler.source(), handler.line()));
        } else if (incident.by() == Incident.Origin.HOOK) {
            ArrayNode candidates = json.putArray("candidates");
            for (Handler handler : one.handlers()) {
                putPlace(
                        candidates.addObject().put("hook", safe.handler(handler).name()),
                        handler.source(),
                        handler.line());
            }
        }
        return json;
    }

    private HookEvent named(Explanation one) {
        HookEvent event = one.entry().event();
        ObjectNode input = Json.object().put("session_id", event.session()).put("hook_event_name", one.eventName());
        if (!event.tool().isEmpty() && one.eventName().equals(event.name())) {
            ObjectNode call = input.put("tool_name", event.tool())
                    .put("tool_use_id", event.callId())
                    .putObject("tool_input");
            JsonNode masked = safe.event(event).toolInput();
            NAMING_FIELDS.stream()
                    .filter(field -> masked.path(field).isTextual())
                    .forEach(field -> call.set(field, masked.get(field)));
        }
        return new HookEvent(input);
    }

    private void putPlace(ObjectNode json, Source source, int line) {
        json.put("layer", Words.id(source.layer()))
                .put("file", places.show(source.file()))
                .put("line", line);
    }

    private String place(Source source, int line) {
        return places.show(source.file()) + ":" + line;
    }

    /** Masks first, because a secret that was cut short would not be recognised. */
    private String line(String text) {
        return Words.brief(safe.text(text), MAX_LINE);
    }

    private String reason(Explanation one) {
        String reason = TYPED_BY_USER.matcher(one.incident().reason()).replaceFirst("$1 …");
        return safe.reply(reason, one.entry().event());
    }
}
