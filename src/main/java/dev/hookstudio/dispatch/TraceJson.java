package dev.hookstudio.dispatch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.util.stream.Stream;

/** A trace in the JSON that scripts rely on. Fields may be added, and none may go. */
public final class TraceJson {
    private TraceJson() {}

    public static ObjectNode of(Trace trace) {
        ObjectNode json = Json.object()
                .put("decision", Words.id(trace.decision()))
                .put("halts", trace.halts())
                .put("verdict", trace.verdict());
        json.set("toClaude", Json.array(trace.toClaude()));
        json.set("toUser", Json.array(trace.toUser()));
        json.set("updatedInput", trace.updatedInput());
        if (!trace.later().isEmpty()) {
            json.set("toClaudeLater", Json.array(trace.later()));
        }
        if (trace.incomplete()) {
            json.put("incomplete", true);
        }
        json.putArray("handlers")
                .addAll(trace.runs().stream().map(TraceJson::of).toList());
        return json;
    }

    /** A handler's origin, and what it runs as written. */
    public static ObjectNode of(Handler handler) {
        ObjectNode json = Json.object()
                .put("layer", Words.id(handler.layer()))
                .put("file", handler.source().file().toString())
                .put("line", handler.line())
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
