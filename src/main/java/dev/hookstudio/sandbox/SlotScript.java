package dev.hookstudio.sandbox;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.text.Words;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;

/** The two functions that a slot of {@code runner.sh} calls for each run. It loads them again only when they differ. */
record SlotScript(String commandLine, Path cwd, Map<String, String> environment) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    /** A cd stops for the tracer at each folder on the way, so the slot stays where it is while that is the right folder. */
    private static final String TEXT = """
            prepare() {
              { [ . -ef %1$s ] || cd -P %1$s || { mkdir -p %1$s && cd -P %1$s; }; } && PWD=%1$s || cd /
              %2$s
            }
            handler() {
              unset OLDPWD
              %3$s
              [ -e %4$s ]
              exec -- %5$s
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
                        .map(variable -> "export " + variable.getKey() + "=" + Words.shellQuoted(variable.getValue()))
                        .collect(joining("\n")),
                ActivityReader.START_MARK,
                commandLine);
    }
}
