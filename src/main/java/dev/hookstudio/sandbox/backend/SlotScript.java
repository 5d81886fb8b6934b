package dev.hookstudio.sandbox.backend;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.sandbox.process.Launch;
import dev.hookstudio.sandbox.watch.ActivityReader;
import dev.hookstudio.text.Words;
import java.util.regex.Pattern;

/** The script that a slot of {@code runner.sh} sources to run one handler. {@code $1} is the prefix of the slot's files. */
final class SlotScript {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    /**
     * The subshell keeps variables such as TMOUT from affecting the slot, and exec never runs a builtin. The variables are
     * set before stderr is opened, so that a warning from bash is not taken for the handler's output.
     */
    private static final String TEXT = """
            (
              { cd -P %1$s || { command -p mkdir -p %1$s && cd -P %1$s; }; } && PWD=%1$s || cd /
              unset OLDPWD
              %2$s
              %3$s exec -- %4$s >"$1.out" 2>"$1.err" <"$1.%5$s"
            )
            """;

    private SlotScript() {}

    static String of(Launch launch) {
        String data = launch.environment().get(Launch.PLUGIN_DATA);
        String assignments = launch.environment().entrySet().stream()
                .filter(variable -> NAME.matcher(variable.getKey()).matches())
                .map(variable -> variable.getKey() + "=" + Words.shellQuoted(variable.getValue()))
                .collect(joining(" "));
        return TEXT.formatted(
                Words.shellQuoted(launch.cwd().normalize().toString()),
                data == null ? "" : "[ -d %1$s ] || command -p mkdir -p %1$s".formatted(Words.shellQuoted(data)),
                assignments,
                launch.commandLine(),
                ActivityReader.START_MARK);
    }
}
