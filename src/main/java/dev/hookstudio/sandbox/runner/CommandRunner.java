package dev.hookstudio.sandbox.runner;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Excerpt;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.Execution.Ending;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.backend.Box;
import dev.hookstudio.sandbox.backend.DirectBox;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.sandbox.process.HandlerCommand;
import dev.hookstudio.sandbox.process.HandlerEnvironment;
import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.process.ProcessActivity;
import dev.hookstudio.sandbox.watch.ChangeWatcher;
import dev.hookstudio.sandbox.watch.Differences;
import dev.hookstudio.script.ScriptReader;
import dev.hookstudio.system.Disk;
import dev.hookstudio.system.OperatingSystem;
import dev.hookstudio.system.SearchPath;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs command handlers, and gathers what was seen around each run. */
public final class CommandRunner {
    private static final Pattern NOT_FOUND =
            Pattern.compile(": (/(?:(?!: )[^\\n\\x00])++): (?:not found|No such file)");

    private static final String NO_WATCH_ADVICE =
            "Run it without watching: --no-watch, or Sandbox in the window's status bar";

    private final HandlerRunner.Stage stage;
    private final Grants grants;
    private final @Nullable Sandbox sandbox;
    private final ScriptReader commands;
    private final boolean watch;

    private final Differences differences;
    private final SandboxPool pool;
    private final AtomicInteger envFiles = new AtomicInteger();
    private final ExcerptFiles excerptFiles = new ExcerptFiles();

    public CommandRunner(HandlerRunner.Stage stage, @Nullable Sandbox sandbox, Grants grants, boolean watch) {
        this.grants = grants;
        this.sandbox = sandbox;
        this.watch = watch && sandbox != null;

        this.differences = new Differences(stage, grants, System.getenv());
        this.commands = ScriptReader.ofCommands(stage.config().places());
        this.stage = stage;
        this.pool = new SandboxPool(
                stage.shared(),
                () -> sandbox == null
                        ? new DirectBox(OperatingSystem.current(), stage, grants, null)
                        : sandbox.open(stage, grants));
    }

    public Execution run(Invocation invocation) throws InterruptedException {
        if (invocation.handler().text("command").isBlank()) {
            return new Execution(Ending.ANSWERED, 0, "", "", 0, "", Execution.Evidence.of(""));
        }
        Optional<String> problem =
                HandlerCommand.problem(invocation.handler(), stage.config().places());
        if (problem.isPresent()) {
            return Execution.without(
                    Ending.FAILED, problem.get(), invocation.handler().target());
        }
        try {
            Box box = pool.acquire();
            try {
                return run(invocation, box);
            } finally {
                pool.release(box);
            }
        } catch (IOException | InvalidPathException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return Execution.without(
                    Ending.UNANSWERED,
                    "The sandbox failed: " + e.getMessage(),
                    invocation.handler().target());
        }
    }

    public void show(List<Excerpt> excerpts) {
        excerptFiles.want(excerpts);
    }

    public void close() {
        excerptFiles.close();
        pool.close();
    }

    private Execution run(Invocation invocation, Box box) throws IOException, InterruptedException {
        excerptFiles.update(box.layout());
        Handler handler = invocation.handler();
        Places places = stage.config().places();
        Map<String, String> variables = HandlerEnvironment.of(invocation, stage.config(), grants);
        // Inside the sandbox, the process that starts handlers is the first.
        variables.put(
                "CLAUDE_PID",
                sandbox == null ? String.valueOf(ProcessHandle.current().pid()) : "1");
        Path envFile = null;
        if (invocation.spec().has(EventSpec.Trait.ENV_FILE)) {
            Path seen = HandlerRunner.Stage.EXTRAS.resolve("env-" + envFiles.incrementAndGet() + ".sh");
            variables.put("CLAUDE_ENV_FILE", seen.toString());
            envFile = box.layout().mirrorOf(seen).orElseThrow().cleared(seen);
        }
        Map<String, String> given =
                new TreeMap<>(sandbox == null ? SearchPath.current().environment() : Map.of());
        given.putAll(variables);
        if (stage.overlay().projectFolder() != null) {
            // Another version of a subfolder is mounted inside its repository.
            given.put("GIT_DISCOVERY_ACROSS_FILESYSTEM", "1");
        }
        var launch = new Launch(
                HandlerCommand.argv(handler, places, given),
                places.project().resolve(invocation.event().cwd()),
                given,
                invocation.stdin(),
                invocation.timeout());
        Launch.Exit exit;
        var crowding = Crowding.around(invocation.event());
        try (crowding) {
            exit = watch && requireNonNull(sandbox).status().unwatched().isEmpty()
                    ? box.trace(launch, invocation.stdout(), invocation.stderr())
                    : box.run(launch, invocation.stdout(), invocation.stderr());
        }
        ProcessActivity activity = exit.activity();

        // Beside other handlers, a run takes only the changes that its trace shows. The last to end takes the rest.
        Optional<List<Execution.FileChange>> changes =
                box.changes(activity != null && pool.isBeingShared() ? activity.wrote() : file -> true);
        var evidence = new Execution.Evidence(
                launch.commandLine(),
                variables,
                changes.orElse(List.of()).stream()
                        .filter(change -> !change.path().contains(HandlerRunner.Stage.EXTRAS.getFileName() + "/"))
                        .toList(),
                changes.isPresent(),
                envFile == null || !Disk.realPath(envFile).equals(envFile)
                        ? ""
                        : ChangeWatcher.text(envFile).orElse(""),
                activity == null ? null : activity.footprint(),
                watch ? differences.of(handler, launch, activity, box.layout(), pool.missedPaths(box)) : List.of());
        Execution execution = box.reviewed(
                invocation,
                new Execution(
                        exit.code() == null ? Ending.TIMED_OUT : Ending.ANSWERED,
                        exit.code(),
                        invocation.stdout().text(),
                        invocation.stderr().text(),
                        exit.millis(),
                        "",
                        evidence));
        Optional<String> doubt = activity == null
                ? hiddenScript(invocation, execution, box)
                : traceProblem(activity).or(() -> endedAfterTimeout(launch, exit));
        doubt = doubt.or(() ->
                crowding.doubtAbout(exit, launch.timeout(), Runtime.getRuntime().availableProcessors()));
        if (doubt.isPresent()) {
            return execution.unanswered(doubt.get());
        }
        return invocation.stdout().isCut() || invocation.stderr().isCut()
                ? execution.noted(
                        "Only the first " + (CapturedOutput.MAX_BYTES >> 20) + " MiB of each stream are kept.")
                : execution;
    }

    /** Why the trace of a run cannot be trusted, if there is a reason. */
    private static Optional<String> traceProblem(ProcessActivity activity) {
        if (activity.debugs()) {
            return Optional.of("It traces a process itself, which a watched handler cannot. " + NO_WATCH_ADVICE);
        }
        return activity.cut()
                ? Optional.of("It touched too many files to be watched to its end. " + NO_WATCH_ADVICE)
                : Optional.empty();
    }

    private static Optional<String> endedAfterTimeout(Launch launch, Launch.Exit exit) {
        return exit.code() != null && exit.millis() > launch.timeout().toMillis()
                ? Optional.of("It ended just after its timeout, and watching slows it, as do parallel jobs. "
                        + NO_WATCH_ADVICE)
                : Optional.empty();
    }

    /** Without a trace, a failure is blamed on the sandbox only if it hides the handler's script. */
    private Optional<String> hiddenScript(Invocation invocation, Execution execution, Box box) {
        int code = requireNonNullElse(execution.exitCode(), 0);
        if (code == 0 || sandbox == null) {
            return Optional.empty();
        }
        // A shell that cannot find a program names it, and exits 127.
        Stream<Path> named = code != 127
                ? Stream.empty()
                : NOT_FOUND.matcher(execution.stderr()).results().map(found -> Path.of(found.group(1)));
        Stream<Path> called = commands.of(invocation.handler()).called().stream()
                .filter(file -> !stage.overlay().written().containsKey(file));
        return Stream.concat(called, named)
                .flatMap(file -> Stream.of(file, Disk.realPath(file)))
                .filter(box.layout()::hides)
                .findFirst()
                .map(file -> "The sandbox hides " + file + ". Grant the project that path to run it");
    }
}
