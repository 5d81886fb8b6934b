package dev.hookstudio.sandbox;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a slot of {@code runner.sh} needs to start a handler. It loads it again only when it differs. */
record SlotScript(String commandLine, boolean absolute, Path cwd, Map<String, String> environment) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    /**
     * A cd stops for the tracer at each folder on the way, so the slot stays where it is while that is the right folder.
     * The usual variables are set once for all runs: whatever bash does after a fork costs it a copied page.
     */
    private static final String TEXT = """
            start() {
              { [ . -ef %1$s ] || cd -P %1$s || { command -p mkdir -p %1$s && cd -P %1$s; }; } && PWD=%1$s || cd /
              unset OLDPWD
              %2$s
              %3$s
            }
            %4$s serve "$1"
            """;

    static SlotScript of(Launch launch) {
        return new SlotScript(
                launch.commandLine(),
                launch.argv().get(0).startsWith("/"),
                launch.cwd().normalize(),
                launch.environment());
    }

    String text() {
        String data = environment.get(Launch.PLUGIN_DATA);
        return TEXT.formatted(
                Words.shellQuoted(cwd.toString()),
                data == null ? "" : "[ -d %1$s ] || command -p mkdir -p %1$s".formatted(Words.shellQuoted(data)),
                command(),
                assignments(HandlerEnvironment::isUsual));
    }

    /**
     * A bare name could be a builtin, and another variable could steer bash as TMOUT does, so both stay in a subshell.
     * They are set before stderr is opened, or bash's complaint about one would pass for the handler's.
     */
    private String command() {
        String line = commandLine + " >\"$1.out\" 2>\"$1.err\" <\"$1." + ActivityReader.START_MARK + "\"";
        String others = assignments(name -> !HandlerEnvironment.isUsual(name));
        return others.isEmpty() && absolute ? line : "(" + others + " exec -- " + line + ")";
    }

    private String assignments(Predicate<String> names) {
        return environment.keySet().stream()
                .filter(NAME.asMatchPredicate().and(names))
                .map(name -> name + "=" + Words.shellQuoted(environment.getOrDefault(name, "")))
                .collect(joining(" "));
    }
}
