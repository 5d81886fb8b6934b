package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Source;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.Optional;
import java.util.stream.Stream;

/** A trace in the JSON that scripts rely on. Fields may be added, and none may go. */
public final class TraceJson {
    private TraceJson() {}

    public static ObjectNode of(Trace trace) {
        ObjectNode json = Json.object()
                .put("decision", Words.id(trace.decision()))
                .put("halts", trace.halts())
                .put("verdict", trace.verdict());
        if (trace.outcome() instanceof Outcome.OfCall call) {
            json.set("outcome", of(call));
            if (call.request() != null) {
                json.set("permissionRequest", of(call.request()));
            }
        }
        json.set("toClaude", Json.array(trace.toClaude()));
        json.set("toUser", Json.array(trace.toUser()));
        json.set("updatedInput", trace.updatedInput());
        if (!trace.later().isEmpty()) {
            json.set("toClaudeLater", Json.array(trace.later()));
        }
        if (trace.incomplete()) {
            json.put("incomplete", true)
                    .set(
                            "doubts",
                            Json.array(trace.doubts().stream().map(Doubt::why).toList()));
        }
        json.putArray("handlers")
                .addAll(trace.runs().stream().map(TraceJson::of).toList());
        return json;
    }

    public static ObjectNode of(Outcome.OfCall call) {
        Ruling ruling = call.ruling();
        ObjectNode json = Json.object()
                .put("result", Words.id(ruling.callVerdict()))
                .put("by", Words.id(ruling.by()).replace('_', '-'));
        PermissionRule rule = ruling.rule();
        Optional<Handler> hook = call.decidingRun().map(HandlerRun::handler);
        if (hook.isPresent()) {
            place(json, hook.get().source(), hook.get().line());
        } else if (rule != null) {
            place(json.put("rule", rule.shown()), rule.source(), rule.line());
        }
        json.put("mode", ruling.mode().id()).put("step", ruling.step().ordinal() + 1);
        return ruling.why().isEmpty() ? json : json.put("why", ruling.why());
    }

    private static ObjectNode place(ObjectNode json, Source source, int line) {
        return json.put("layer", Words.id(source.layer()))
                .put("file", source.file().toString())
                .put("line", line);
    }

    /** A handler's origin, and what it runs as written. */
    public static ObjectNode of(Handler handler) {
        ObjectNode json = place(Json.object(), handler.source(), handler.line())
                .put("type", handler.text("type"))
                .put("matcher", handler.matcher());
        if (!handler.source().owner().isEmpty()) {
            json.put("owner", handler.source().owner());
        }
        Stream.of("command", "args", "url", "server", "tool", "prompt", "if")
                .filter(handler.fields()::has)
                .forEach(field -> json.set(field, handler.fields().get(field)));
        return json;
    }

    private static ObjectNode of(HandlerRun run) {
        ObjectNode json =
                of(run.handler()).put("status", Words.id(run.status())).put("why", run.why());
        if (!run.missed().isEmpty()) {
            json.set(
                    "missed",
                    Json.array(run.missed().stream().map(Withheld::name).toList()));
        }
        Execution execution = run.execution();
        if (execution != null && run.reply() != null) {
            json.put("result", Words.id(run.reply().result()))
                    .put("effect", run.effect())
                    .put("exitCode", execution.exitCode())
                    .put("stdout", execution.stdout())
                    .put("stderr", execution.stderr())
                    .put("millis", execution.millis())
                    .set(
                            "changedFiles",
                            Json.array(execution.evidence().changes().stream()
                                    .map(Execution.FileChange::path)
                                    .toList()));
            Footprint footprint = execution.evidence().footprint();
            if (footprint != null) {
                json.putObject("footprint")
                        .<ObjectNode>set("programs", Json.array(footprint.programs()))
                        .<ObjectNode>set("read", Json.array(footprint.read()))
                        .<ObjectNode>set("written", Json.array(footprint.written()))
                        .set("network", Json.array(footprint.network()));
            }
            if (!execution.note().isEmpty()) {
                json.put("note", execution.note());
            }
            if (!execution.evidence().envFile().isEmpty()) {
                json.put("envFile", execution.evidence().envFile());
            }
        }
        return json;
    }
}
