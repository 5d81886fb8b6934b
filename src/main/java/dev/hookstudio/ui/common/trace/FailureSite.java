package dev.hookstudio.ui.common.trace;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.model.Places;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The script line at which a handler failed. */
record FailureSite(Path script, int line) {
    private static final int SEARCHED_CHARS = 1 << 16;

    /** A line number after the script's name, as shells, Python, Perl and PHP print it. The last one is the error. */
    private static final String LINE_IN_WORDS = "(?:: line |: |\", line | on line | line )(\\d{1,7})\\b";

    /** Node and Ruby print the innermost call first. */
    private static final String LINE_IN_STACK = ":(\\d{1,7})\\b";

    /** The line that stderr names in one of the handler's scripts. For a failed handler, falls back to line 1. */
    static Optional<FailureSite> of(HandlerRun run, List<Path> scripts, Places places) {
        String stderr = run.execution() == null ? "" : run.execution().stderr();
        String end = stderr.substring(Math.max(0, stderr.length() - SEARCHED_CHARS));

        return scripts.stream()
                .flatMap(script -> lineIn(end, script, places).map(line -> new FailureSite(script, line)).stream())
                .findFirst()
                .or(() -> scripts.stream()
                        .filter(script -> run.failed())
                        .findFirst()
                        .map(script -> new FailureSite(script, 1)));
    }

    private static Optional<Integer> lineIn(String stderr, Path script, Places places) {
        Path named = script.startsWith(places.project()) ? places.project().relativize(script) : script;
        String name = "(?<![\\w.-])" + Pattern.quote(named.toString());
        return lines(name + LINE_IN_WORDS, stderr)
                .reduce((earlier, later) -> later)
                .or(() -> lines(name + LINE_IN_STACK, stderr).findFirst());
    }

    private static Stream<Integer> lines(String regex, String stderr) {
        return Pattern.compile(regex)
                .matcher(stderr)
                .results()
                .map(found -> Math.max(1, Integer.parseInt(found.group(1))));
    }
}
