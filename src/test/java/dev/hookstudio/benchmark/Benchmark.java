package dev.hookstudio.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hookstudio.TestProject;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.bench.CallLines;
import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.ReplayResults;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Measures each figure beside its baseline in the same run, on data that it generates. See docs/performance.md. */
public final class Benchmark {
    static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int EVENTS = Integer.getInteger("events", 1_000);

    private final String studio;
    private final Path root;

    /** Something that takes time, and says how many seconds. */
    interface Timed {
        double seconds() throws Exception;
    }

    private Benchmark(String studio, Path root) {
        this.studio = studio;
        this.root = root;
    }

    /** The arguments are the launcher, a scratch folder, and the part to run. */
    public static void main(String[] arguments) throws Exception {
        var benchmark = new Benchmark(arguments[0], Path.of(arguments[1]).toAbsolutePath());
        switch (arguments[2]) {
            case "replay" -> benchmark.replay();
            case "match" -> benchmark.matchOnly();
            case "why" -> benchmark.why();
            case "handlers" -> benchmark.handlers();
            case "compare" -> benchmark.comparison();
            case "table" -> benchmark.table();
            case "reuse" -> benchmark.reuse();
            case "run" -> benchmark.run();
            case "window" -> new WindowStart(benchmark).measure();
            case "stall" -> Stalls.measure(benchmark.project("stall"));
            default -> throw new IllegalArgumentException("no such part: " + arguments[2]);
        }
        System.exit(0);
    }

    TestProject project(String name) {
        return new TestProject(root.resolve(name));
    }

    List<String> command(TestProject project, Object... words) {
        Places places = project.places();
        return Stream.of(
                        List.of(studio),
                        List.of(words),
                        List.of(
                                "--project",
                                places.project(),
                                "--home",
                                places.home(),
                                "--managed-dir",
                                places.managedDir()))
                .flatMap(List::stream)
                .map(String::valueOf)
                .toList();
    }

    /** Runs the two by turns, and prints medians. A machine's speed drifts, so each round has its own ratio. */
    static void compare(String work, int rounds, Timed measured, Timed baseline) throws Exception {
        double[][] times = new double[3][rounds];
        for (int i = 0; i < rounds; i++) {
            times[1][i] = baseline.seconds();
            times[0][i] = measured.seconds();
            times[2][i] = times[0][i] / times[1][i];
        }
        Stream.of(times).forEach(Arrays::sort);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f s | %.2f s | %.2f× |%n",
                work,
                times[0][rounds / 2],
                times[1][rounds / 2],
                times[2][rounds / 2]);
    }

    static List<String> java(Class<?> main, String... arguments) {
        return Stream.concat(
                        Stream.of(
                                System.getProperty("java.home") + "/bin/java",
                                "-cp",
                                System.getProperty("java.class.path"),
                                main.getName()),
                        Stream.of(arguments))
                .toList();
    }

    private void replay() throws Exception {
        replay("a `jq` guard, watched", Workloads.JQ_GUARD);
        replay("a `jq` guard, unwatched", Workloads.JQ_GUARD, "--no-watch");
        replay("a trivial hook, watched", Workloads.TRIVIAL);
        replay("a trivial hook, unwatched", Workloads.TRIVIAL, "--no-watch");
    }

    private void replay(String hook, String text, String... options) throws Exception {
        TestProject project = project("replay");
        Path script = Workloads.hooks(project, List.of(text)).get(0);
        Path first = Workloads.inputs(project, "first.jsonl", EVENTS / 2, 4);
        Path second = Workloads.inputs(project, "second.jsonl", EVENTS / 2, 4);
        List<String> replay = new ArrayList<>(command(project, "replay", first, second));
        replay.addAll(List.of(options));
        compare(
                "Sandboxed replay, " + EVENTS + " events in 8 sessions, " + hook,
                ROUNDS,
                () -> time(replay),
                () -> bareLoops(script, first, second));
    }

    private static double bareLoops(Path script, Path first, Path second) throws IOException, InterruptedException {
        String loop =
                "loop() { while IFS= read -r line; do printf '%s\\n' \"$line\" | \"$0\" 2>/dev/null; done <\"$1\"; }";
        String both = loop + "; loop \"$1\" & loop \"$2\"; wait";
        return time(List.of("bash", "-c", both, script.toString(), first.toString(), second.toString()));
    }

    /** What the window does after a pause in typing, without its widgets, until the last row has its result. */
    private void table() throws Exception {
        TestProject project = project("table");
        Path script = Workloads.hooks(project, List.of(Workloads.JQ_GUARD)).get(0);
        Path first = Workloads.inputs(project, "first.jsonl", 10, 1);
        Path second = Workloads.inputs(project, "second.jsonl", 10, 1);
        List<Trial> rows = CallLines.read(Files.readString(first) + Files.readString(second), project.places()).stream()
                .map(Trial::of)
                .toList();
        Configuration config = Configuration.load(
                project.places(),
                Overlay.NONE.with(Map.of(script, Overlay.Content.of(Workloads.JQ_GUARD + "\n", true))));
        HandlerRunner.Factory runners = TestProject.runners();
        compare(
                "Twenty rows through a `jq` guard, watched",
                11,
                () -> {
                    long start = System.nanoTime();
                    var finished = new AtomicLong(start);
                    new Bench(config, runners).runAll(rows, (row, trace) -> finished.set(System.nanoTime()));
                    return (finished.get() - start) / 1e9;
                },
                () -> bareLoops(script, first, second));
    }

    private void matchOnly() throws Exception {
        TestProject project = project("match");
        Workloads.fiftyHandlers(project);
        Path large = Workloads.transcript(project, "large.jsonl", 500_000_000);
        Path small = Workloads.transcript(project, "small.jsonl", 50_000_000);
        Timed whole = () -> time(command(project, "replay", large, "--match-only"));
        compare(
                "Match-only on a 500 MB transcript, 50 handlers, 200 rules, 256 MB heap",
                1,
                whole,
                () -> time(List.of("jq", "-c", ".type", large.toString())));
        compare("Ten times the events", 1, whole, () -> time(command(project, "replay", small, "--match-only")));
    }

    /** Nothing in the history was denied, so the search cannot end early. */
    private void why() throws Exception {
        TestProject large = project("why-large");
        TestProject small = project("why-small");
        Workloads.history(large, 20, 50_000_000);
        Workloads.history(small, 1, 1_000_000);
        compare(
                "`why` with 1 GB of history, over 1 MB",
                ROUNDS,
                () -> time(command(large, "why")),
                () -> time(command(small, "why")));
    }

    private void handlers() throws Exception {
        TestProject many = project("many");
        TestProject few = project("few");
        Workloads.manyHandlers(many, 20_000);
        Workloads.manyHandlers(few, 2_000);
        for (String job : List.of("list", "lint")) {
            compare(
                    "`" + job + "` with ten times the handlers: 20,000 and 2,000",
                    ROUNDS,
                    () -> time(command(many, job)),
                    () -> time(command(few, job)));
        }
    }

    private void comparison() throws Exception {
        TestProject project = project("compare");
        Path edited = Workloads.hooks(project, Collections.nCopies(5, Workloads.JQ_GUARD))
                .get(0);
        String commit =
                "cd \"$0\" && git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm Guards";
        time(List.of("sh", "-c", commit, project.places().project().toString()));
        Files.writeString(edited, Workloads.JQ_GUARD.replace("No.", "Not that."));
        Path inputs = Workloads.inputs(project, "inputs.jsonl", EVENTS / 10, 4);
        compare(
                "Comparison with one of five guards edited, over a plain replay",
                ROUNDS,
                () -> time(command(project, "replay", inputs, "--against", "HEAD")),
                () -> time(command(project, "replay", inputs)));
    }

    /** The window's own replay, without its widgets. */
    private void reuse() throws Exception {
        TestProject project = project("reuse");
        Path edited = Workloads.hooks(project, Collections.nCopies(5, Workloads.JQ_GUARD))
                .get(0);
        Recording recording = Recording.of(Workloads.inputs(project, "inputs.jsonl", EVENTS / 10, 4));
        var running = new Replay.RunSettings(TestProject.runners(), CannedAnswers.NONE, 2);
        Overlay draft = Overlay.NONE.with(
                Map.of(edited, Overlay.Content.of(Workloads.JQ_GUARD.replace("--force", "publish"), true)));
        var first = new AtomicReference<ReplayResults>();
        compare(
                "Replay again after editing one of five handlers",
                ROUNDS,
                () -> {
                    long start = System.nanoTime();
                    try (ReplayResults earlier = first.get();
                            var again = new ReplayResults(Replay.of(Configuration.load(project.places(), draft))
                                    .running(running))) {
                        again.run(recording, step -> {}, earlier);
                    }
                    return since(start);
                },
                () -> {
                    long start = System.nanoTime();
                    first.set(new ReplayResults(Replay.of(project.load()).running(running)));
                    first.get().run(recording, step -> {});
                    return since(start);
                });
    }

    private void run() throws Exception {
        TestProject project = project("run");
        Workloads.hooks(project, List.of(Workloads.TRIVIAL));
        Path event = Workloads.inputs(project, "event.json", 1, 1);
        compare(
                "`run` with one trivial handler",
                11,
                () -> time(command(project, "run", event, "--format", "json")),
                () -> time(java(OnlyJackson.class, event.toString())));
    }

    private static double time(List<String> command) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("HOOK_STUDIO_JAVA_OPTIONS", "-Xmx256m");
        // Loading a locale is a good part of a trivial hook's time, so both sides get the same one.
        builder.environment().put("LC_ALL", "C.UTF-8");
        long start = System.nanoTime();
        Process process = builder.start();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed: " + errors);
        }
        return since(start);
    }

    static double since(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    /** The baseline of {@code run}. */
    public static final class OnlyJackson {
        private OnlyJackson() {}

        public static void main(String[] arguments) throws IOException {
            System.out.println(
                    new ObjectMapper().readTree(new File(arguments[0])).size());
        }
    }
}
