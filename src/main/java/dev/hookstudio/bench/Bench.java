package dev.hookstudio.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Dispatcher;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Session;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.io.File;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tries single events on one configuration. */
public final class Bench {
    private static final Path TRANSCRIPT = HandlerRunner.Stage.EXTRAS.resolve("transcript.jsonl");

    private final Configuration config;
    private final HandlerRunner.Factory runners;
    private final Dispatcher dispatcher;

    public Bench(Configuration config, HandlerRunner.Factory runners) {
        this.config = config;
        this.runners = runners;
        this.dispatcher = new Dispatcher(config.effective(), new RealPaths());
    }

    public Trace run(Trial trial) throws InterruptedException {
        try (HandlerRunner runner = runners.open(stage(trial))) {
            return dispatch(trial, runner);
        }
    }

    /** Runs the trials and returns their traces in the same order. */
    public List<Trace> runAll(List<Trial> trials) throws InterruptedException {
        Map<Trial, Trace> traces = new ConcurrentHashMap<>();
        runAll(trials, traces::put);
        return trials.stream().map(trial -> requireNonNull(traces.get(trial))).toList();
    }

    /** Runs each distinct trial, in parallel where that is safe. {@code done} may be called on any thread. */
    public void runAll(List<Trial> trials, BiConsumer<Trial, Trace> done) throws InterruptedException {
        Map<HandlerRunner.Stage, List<Trial>> groups = trials.stream()
                .distinct()
                .collect(Collectors.groupingBy(this::stage, LinkedHashMap::new, Collectors.toList()));
        ExecutorService threads = Executors.newFixedThreadPool(
                runners.isIsolated() ? Runtime.getRuntime().availableProcessors() : 1);
        try {
            for (Map.Entry<HandlerRunner.Stage, List<Trial>> group : groups.entrySet()) {
                try (HandlerRunner runner = runners.open(group.getKey())) {
                    List<Callable<Trial>> jobs = group.getValue().stream()
                            .<Callable<Trial>>map(trial -> () -> {
                                done.accept(trial, dispatch(trial, runner));
                                return trial;
                            })
                            .toList();
                    for (Future<Trial> job : threads.invokeAll(jobs)) {
                        job.get();
                    }
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    private Trace dispatch(Trial trial, HandlerRunner runner) throws InterruptedException {
        return dispatcher.dispatch(withCommonFields(trial.event()), Session.withSkills(trial.skills()), runner);
    }

    public Trace runAlone(Trial trial, Handler handler) throws InterruptedException {
        try (HandlerRunner runner = runners.open(stage(trial))) {
            return dispatcher.runAlone(withCommonFields(trial.event()), handler, runner);
        }
    }

    /** The outcome of the same hook replies in each permission mode. Runs nothing; empty unless the trace decides a call. */
    public Map<PermissionMode, Trace> inEveryMode(Trial trial, Trace trace) throws InterruptedException {
        Map<PermissionMode, Trace> traces = new EnumMap<>(PermissionMode.class);
        if (trace.ruling().isPresent()) {
            for (PermissionMode mode : PermissionMode.values()) {
                traces.put(mode, dispatcher.inMode(trace, mode, Session.withSkills(trial.skills())));
            }
        }
        return traces;
    }

    /** If a hook keeps Claude working: what happens when Claude next tries to stop. */
    public Optional<Trace> nextStop(Trial trial, Trace first) throws InterruptedException {
        if (!first.keepsWorking()
                || first.event().input().path("stop_hook_active").asBoolean()) {
            return Optional.empty();
        }
        return Optional.of(run(trial.with(trial.event().with("stop_hook_active", BooleanNode.TRUE))));
    }

    public static String describeNextStop(Trace next) {
        if (next.keepsWorking()) {
            return "With stop_hook_active: true it blocks again, so Claude is held until something changes, or 8 times in a row.";
        }
        return next.incomplete()
                ? "Whether it lets go at the next stop is unknown."
                : "With stop_hook_active: true it lets Claude stop.";
    }

    /** A shell command that repeats one run outside the sandbox. */
    public static String asShellCommand(HookEvent event, Execution execution) {
        String variables = execution.evidence().environment().entrySet().stream()
                .filter(variable -> variable.getKey().startsWith("CLAUDE"))
                .map(variable -> Words.shellQuoted(variable.getKey() + "=" + variable.getValue()))
                .collect(joining(" "));
        return "cd " + Words.shellQuoted(event.cwd()) + " && printf '%s\\n' "
                + Words.shellQuoted(Json.compact(event.input())) + " | env " + variables + " "
                + execution.evidence().request();
    }

    /** Every real input has the common fields, and a transcript that can be read. */
    private HookEvent withCommonFields(HookEvent event) {
        HookEvent whole = CommonFields.addTo(event, config.effective());
        for (String field : List.of("transcript_path", "agent_transcript_path")) {
            boolean wanted = field.equals("transcript_path") || event.input().has(field);
            if (wanted && !isTranscript(event.text(field))) {
                whole = whole.with(field, TRANSCRIPT.toString());
            }
        }
        return whole;
    }

    private boolean isTranscript(String path) {
        return Stream.of(config.places().configDir(), config.places().project())
                        .anyMatch(folder -> path.startsWith(folder.toString()))
                && new File(path).isFile();
    }

    private HandlerRunner.Stage stage(Trial trial) {
        HookEvent event = withCommonFields(trial.event());
        Map<Path, Overlay.Content> files =
                new HashMap<>(Map.of(TRANSCRIPT, Overlay.Content.of(transcript(event), false)));
        addWrittenFile(event, files);
        trial.files()
                .forEach((name, text) -> files.put(
                        config.places().project().resolve(name).normalize(),
                        Overlay.Content.of(text, text.startsWith("#!"))));
        return new HandlerRunner.Stage(
                config.effective(), config.view().overlay().with(files), trial.answers(), false);
    }

    /** After a Write or an Edit the file is there, so that formatters and linters can be tried. */
    private void addWrittenFile(HookEvent event, Map<Path, Overlay.Content> files) {
        JsonNode input = event.toolInput();
        String path = input.path("file_path").asText();
        if (!event.name().equals("PostToolUse")
                || !Set.of("Write", "Edit").contains(event.tool())
                || path.isEmpty()
                || (path + event.cwd()).contains("\0")) {
            return;
        }
        Path file = config.places().project().resolve(event.cwd()).resolve(path).normalize();
        if (!file.startsWith(config.places().project()) || config.view().isFolder(file)) {
            return;
        }
        String old = input.path("old_string").asText();
        String original = event.input().at("/tool_response/originalFile").asText(old);
        String text = event.tool().equals("Write")
                ? input.path("content").asText()
                : config.view().read(file).orElse(original);
        if (!old.isEmpty()) {
            Matcher found = Pattern.compile(old, Pattern.LITERAL).matcher(text);
            String replacement =
                    Matcher.quoteReplacement(input.path("new_string").asText());
            text = input.path("replace_all").asBoolean()
                    ? found.replaceAll(replacement)
                    : found.replaceFirst(replacement);
        }
        files.put(file, Overlay.Content.of(text, config.view().isExecutable(file)));
    }

    private static String transcript(HookEvent event) {
        ObjectNode user = Json.object().put("type", "user").put("cwd", event.cwd());
        user.putObject("message")
                .put("role", "user")
                .put("content", event.input().path("prompt").asText("Please go on."));
        ObjectNode assistant = Json.object().put("type", "assistant").put("cwd", event.cwd());
        assistant
                .putObject("message")
                .put("role", "assistant")
                .putArray("content")
                .addObject()
                .put("type", "text")
                .put("text", event.input().path("last_assistant_message").asText("I will."));
        return Json.compact(user) + "\n" + Json.compact(assistant) + "\n";
    }
}
