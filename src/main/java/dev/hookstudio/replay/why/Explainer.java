package dev.hookstudio.replay.why;

import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Dispatcher;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.recording.Incident;
import dev.hookstudio.recording.RecordedEvent;
import dev.hookstudio.script.ScriptReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the hooks and rules of this project that are behind recorded incidents. It matches and reads, and runs nothing. */
public final class Explainer {
    private final Configuration config;
    private final Dispatcher dispatcher;
    private final Dispatcher rulesAlone;
    private final Map<Handler, List<String>> texts = new HashMap<>();

    public Explainer(Configuration config) {
        this.config = config;
        this.dispatcher = new Dispatcher(config.effective(), new RealPaths());
        this.rulesAlone = new Dispatcher(config.effective().withoutHandlers(), new RealPaths());
    }

    /** The event's paths must be this project's. */
    public List<Explanation> explain(RecordedEvent entry) {
        return Incident.of(entry).stream()
                .map(incident -> explain(entry, incident))
                .toList();
    }

    Explanation explain(RecordedEvent entry, Incident incident) {
        return switch (incident.by()) {
            case HOOK -> {
                List<Handler> handlers = handlers(entry.event(), incident);
                yield new Explanation(
                        entry, incident, handlers, handlers.stream().allMatch(one -> holdsReason(one, incident)), null);
            }
            case RULE, UNKNOWN -> new Explanation(entry, incident, List.of(), false, rule(entry, incident));
            case MODE, USER -> new Explanation(entry, incident, List.of(), false, null);
        };
    }

    /** The handlers that get the event here. */
    public List<Handler> chosen(HookEvent event) {
        return match(dispatcher, event).chosen().stream()
                .map(HandlerRun::handler)
                .toList();
    }

    private List<Handler> handlers(HookEvent event, Incident incident) {
        List<Handler> chosen = chosen(event.with("hook_event_name", incident.hookEvent()));
        if (!incident.command().isEmpty()) {
            return Stream.concat(chosen.stream(), config.handlers().stream())
                    .filter(handler -> handler.firesOn().equals(incident.hookEvent()))
                    .filter(handler -> isNamed(handler, incident.command()))
                    .limit(1)
                    .toList();
        }
        // A hook that denies with JSON is not named, but its reason is usually written in its script.
        List<Handler> quoted = chosen.stream()
                .filter(handler -> holdsReason(handler, incident))
                .toList();
        return quoted.isEmpty()
                ? chosen.stream().filter(handler -> !handler.isAsync()).toList()
                : quoted;
    }

    private boolean holdsReason(Handler handler, Incident incident) {
        return !incident.reason().isEmpty()
                && textsOf(handler).stream().anyMatch(text -> text.contains(incident.reason()));
    }

    private static boolean isNamed(Handler handler, String command) {
        return handler.target().equals(command.strip())
                || handler.text("statusMessage").equals(command);
    }

    private @Nullable PermissionRule rule(RecordedEvent entry, Incident incident) {
        RuleList list = incident.effect() == Incident.Effect.ASKS ? RuleList.ASK : RuleList.DENY;
        return match(rulesAlone, entry.event())
                .ruling()
                .map(Ruling::rule)
                .filter(rule -> rule.list() == list)
                .filter(rule -> Explanation.ruleLayer(entry).stream()
                        .allMatch(layer -> layer == rule.source().layer()))
                .orElse(null);
    }

    private static Trace match(Dispatcher dispatcher, HookEvent event) {
        try {
            return dispatcher.dispatch(event, Session.NEW, HandlerRunner.MATCH_ONLY);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** Its command, and the scripts that it starts. */
    private List<String> textsOf(Handler handler) {
        return texts.computeIfAbsent(handler, key -> {
            List<Path> scripts =
                    new ScriptReader(config.places(), this::read).of(handler).files();
            return Stream.concat(Stream.of(handler.target()), scripts.stream().flatMap(file -> read(file).stream()))
                    .toList();
        });
    }

    private Optional<String> read(Path script) {
        boolean readable =
                config.view().readFailure(script).isEmpty() && script.toFile().length() <= ScriptReader.SIZE_LIMIT;
        return readable ? config.view().read(script) : Optional.empty();
    }
}
