package dev.hookstudio.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.RealPaths;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CapturedOutput;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.script.Statements;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Resources;
import dev.hookstudio.text.Span;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The lines of bash and Python scripts that trials reach. They come from a second, traced run, so that tracing
 * cannot affect the result that the user sees.
 */
public record Coverage(Map<Path, ScriptLines> scripts) {
    public static final Coverage NONE = new Coverage(Map.of());

    private static final Path TRACERS = HandlerRunner.Stage.EXTRAS.resolve("tracers");
    private static final Pattern REPORT = Pattern.compile("\n\u001e(\\d{1,9})\u001e(\\w*)\u001e(.*)\u001e(.+)");

    /**
     * The coverage of one script.
     *
     * @param text the script as it ran
     * @param ran the lines of each trial, except trials that behaved differently when traced
     * @param unreached empty unless every trial could be traced
     */
    public record ScriptLines(String text, Map<Trial, Set<Integer>> ran, Set<Integer> unreached) {}

    /** A traced line. It includes the command's first word, since bash miscounts lines in a multi-line substitution. */
    private record Hit(Path file, int line, String word) {}

    /** A script that no traced run started is left out: it may run under another shell. */
    public static Coverage of(
            Map<Trial, Trace> results, List<Path> scripts, Configuration config, HandlerRunner.Factory runners)
            throws InterruptedException {
        Map<Trial, Set<Hit>> hits = new ConcurrentHashMap<>();
        new Bench(traced(config), runners).runAll(List.copyOf(results.keySet()), (trial, trace) -> {
            if (exitsAndDecisions(trace).equals(exitsAndDecisions(requireNonNull(results.get(trial))))
                    && isStderrComplete(trace)) {
                hits.put(trial, hits(trace));
            }
        });
        Map<Path, ScriptLines> covered = new HashMap<>();
        for (Path script : scripts) {
            Path real = new RealPaths().apply(script);
            if (hits.values().stream()
                    .flatMap(Set::stream)
                    .anyMatch(hit -> hit.file().equals(real))) {
                String text = config.view().read(script).orElse("");
                covered.put(script, lines(script, real, text, hits, hits.size() == results.size()));
            }
        }
        return new Coverage(covered);
    }

    private static ScriptLines lines(
            Path script, Path real, String text, Map<Trial, Set<Hit>> hits, boolean allTraced) {
        var lines = new Lines(text);
        Map<Trial, Set<Integer>> ran = new HashMap<>();
        Set<Integer> unreached = new TreeSet<>();
        List<Span> statements = Statements.of(script, text);
        Function<Span, List<Integer>> numbers =
                span -> IntStream.rangeClosed(lines.line(span.start()), lines.line(span.end() - 1))
                        .boxed()
                        .toList();
        statements.forEach(span -> unreached.addAll(numbers.apply(span)));
        hits.forEach((trial, all) -> {
            Map<Integer, List<Hit>> byLine =
                    all.stream().filter(hit -> hit.file().equals(real)).collect(Collectors.groupingBy(Hit::line));
            Set<Integer> own = statements.stream()
                    .filter(span -> numbers.apply(span).stream()
                            .flatMap(line -> byLine.getOrDefault(line, List.of()).stream())
                            .anyMatch(hit -> span.of(text).contains(hit.word())))
                    .flatMap(span -> numbers.apply(span).stream())
                    .collect(Collectors.toSet());
            ran.put(trial, own);
            unreached.removeAll(own);
        });
        return new ScriptLines(text, ran, allTraced ? unreached : Set.of());
    }

    private static List<?> exitsAndDecisions(Trace trace) {
        return trace.allRuns().stream()
                .map(run -> List.of(run.exitCode(), run.decision()))
                .toList();
    }

    private static boolean isStderrComplete(Trace trace) {
        return stderr(trace).allMatch(text -> text.getBytes(UTF_8).length < CapturedOutput.MAX_BYTES);
    }

    private static Stream<String> stderr(Trace trace) {
        return trace.allRuns().stream()
                .map(HandlerRun::execution)
                .filter(Objects::nonNull)
                .map(Execution::stderr);
    }

    private static Set<Hit> hits(Trace trace) {
        var real = new RealPaths();
        return stderr(trace)
                .flatMap(text -> REPORT.matcher(text).results())
                .map(found -> new Hit(
                        Path.of(found.group(3)).resolve(found.group(4)).normalize(),
                        Integer.parseInt(found.group(1)),
                        found.group(2)))
                .distinct()
                .map(hit -> new Hit(real.apply(hit.file()), hit.line(), hit.word()))
                .collect(Collectors.toSet());
    }

    private static Configuration traced(Configuration config) {
        Map<Path, Overlay.Content> tracers = Stream.of("lines.bash", "sitecustomize.py")
                .collect(Collectors.toMap(
                        TRACERS::resolve, name -> Overlay.Content.of(Resources.text(Coverage.class, name), false)));
        Map<String, String> env = new HashMap<>(config.effective().env());
        env.put("BASH_ENV", TRACERS.resolve("lines.bash").toString());
        env.merge("PYTHONPATH", TRACERS.toString(), (theirs, ours) -> ours + File.pathSeparator + theirs);
        env.put("PYTHONDONTWRITEBYTECODE", "1");
        return new Configuration(
                new FileView(config.places(), config.view().overlay().with(tracers)),
                config.files(),
                config.switches(),
                config.effective().withEnv(env),
                config.plugins(),
                config.pluginAgents(),
                config.unsearched());
    }
}
