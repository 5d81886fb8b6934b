package dev.hookstudio.sandbox;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** The function that a slot of {@code runner.sh} calls to start a run. It loads it again only when it differs. */
record SlotScript(String commandLine, Path cwd, Map<String, String> environment) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    /**
     * A cd stops for the tracer at each folder on the way, so the slot stays where it is while that is the right folder.
     * Variables are set before stderr is opened, or bash's complaint about one would pass for the handler's.
     */
    private static final String TEXT = """
            start() {
              { [ . -ef %1$s ] || cd -P %1$s || { mkdir -p %1$s && cd -P %1$s; }; } && PWD=%1$s || cd /
              unset OLDPWD
              %2$s
              %3$s exec -- %4$s >"$1.out" 2>"$1.err" <"$1.%5$s" &
            }
            """;

    static SlotScript of(Launch launch) {
        return new SlotScript(launch.commandLine(), launch.cwd().normalize(), launch.environment());
    }

    String text() {
        String data = environment.get(Launch.PLUGIN_DATA);
        return TEXT.formatted(
                Words.shellQuoted(cwd.toString()),
                data == null ? "" : "[ -d %1$s ] || mkdir -p %1$s".formatted(Words.shellQuoted(data)),
                environment.entrySet().stream()
                        .filter(variable -> NAME.matcher(variable.getKey()).matches())
                        .map(variable -> variable.getKey() + "=" + Words.shellQuoted(variable.getValue()))
                        .collect(joining(" ")),
                commandLine,
                ActivityReader.START_MARK);
    }
}
