package dev.hookstudio.dispatch;

import static dev.hookstudio.text.Words.isOneOf;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.text.FileNames;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a handler that broke from one that answered. Both may exit 2, so only stderr shows which it was. */
public final class Crashes {
    private static final Pattern NOT_STARTED =
            Pattern.compile("can't open file|Failed to spawn|: (?:\\d+: )?cannot open .*No such file");

    /** A shell's complaint, after the name of the file that it is about. */
    private static final Pattern UNPARSED = Pattern.compile(
            "(?m)^([^:\\n]++): (?:-c: )?(?:line )?\\d+: (?:[Ss]yntax error|unexpected EOF|\\w+: parameter not set)");

    private static final Pattern BROKE = Pattern.compile(
            "(?m)^Traceback \\(most recent|^\\w*Error\\b|^jq: error|: unbound variable$|: parameter not set$|: No such (?:file or directory|device or address)$");

    /** How much of stderr is searched, so that huge output stays cheap. */
    private static final int SEARCHED_CHARS = 1 << 16;

    /** From here on, exit codes are the shell's: the program could not be started, or was killed. */
    private static final int FIRST_CODE_OF_SHELL = 126;

    private Crashes() {}

    /** Whether exit 2 came from an interpreter that could not find or parse the script. */
    public static boolean interpreterFailed(HandlerRun run) {
        return run.exitedWith(2)
                && (search(run, NOT_STARTED).find()
                        || search(run, UNPARSED)
                                .results()
                                .anyMatch(found -> isHandlersOwn(found.group(1), run.handler())));
    }

    /** A handler that checks scripts passes on the same complaint about another file, and means to exit 2. */
    private static boolean isHandlersOwn(String file, Handler handler) {
        String name = FileNames.baseName(file);
        return isOneOf(name, "sh bash dash") || handler.fields().toString().contains(name) || file.contains(".claude/");
    }

    /** Whether a command ended without having decided. A deliberate {@code exit 1} is no crash. */
    public static boolean crashed(HandlerRun run) {
        return run.handler().type() == HandlerType.COMMAND
                && (interpreterFailed(run)
                        || (run.failed()
                                && !run.exitedWith(0)
                                && (run.exitCode().orElse(FIRST_CODE_OF_SHELL) >= FIRST_CODE_OF_SHELL
                                        || search(run, BROKE).find())));
    }

    private static Matcher search(HandlerRun run, Pattern words) {
        String stderr = run.execution() == null ? "" : run.execution().stderr();
        return words.matcher(stderr).region(0, Math.min(stderr.length(), SEARCHED_CHARS));
    }
}
