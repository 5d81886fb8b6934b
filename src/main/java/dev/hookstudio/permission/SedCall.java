package dev.hookstudio.permission;

import static dev.hookstudio.permission.Allowance.quote;

import dev.hookstudio.shell.ShellWord;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The arguments of {@code sed}. Claude Code understands two forms of script, and trusts no other. */
final class SedCall {
    private static final Pattern PRINTS = Pattern.compile("(?:\\d++(?:,\\d++)?+)?+p(?:; *+(?:\\d++(?:,\\d++)?+)?+p)*+");
    private static final Pattern SUBSTITUTION = Pattern.compile("s/[^/]*+/[^/]*+/[gpiImM1-9]*+");
    /** What could be a block, a comment, an address, another delimiter, or a command that writes or executes. */
    private static final Pattern SUSPECT =
            Pattern.compile("[{};#\\n]|[^\\x00-\\x7F]|/!|,\\s*+[+-]|s\\\\|\\\\[|%@]|\\s[wWeE]");

    private static final Pattern WRITE_OR_EXECUTE = Pattern.compile("[wWeE]");
    /** What could be a substitution with any delimiter. The second group would be its flags. */
    private static final Pattern ANY_SUBSTITUTION = Pattern.compile("s(.)(?>.*?\\1){2}(.*)");

    private static final Pattern NAME_LIKE_A_SCRIPT = Pattern.compile("^(\\d*+[wWeE]|[aicp]$|[rs]/)|\\[");

    private final List<String> options;
    private final List<String> operands;
    private final boolean hasGlob;
    /** On macOS, {@code -i} takes the script after it for a suffix, and the first file's name for the script. */
    private final boolean mayRunFileName;

    SedCall(List<ShellWord> arguments) {
        List<String> texts = arguments.stream().map(ShellWord::text).toList();
        options = texts.stream().filter(text -> text.startsWith("-")).toList();
        hasGlob = arguments.stream().anyMatch(ShellWord::hasGlob);
        operands = texts.stream().filter(text -> !text.startsWith("-")).toList();
        int script = operands.size() > 1 ? texts.indexOf(operands.get(0)) : 0;
        mayRunFileName = script > 0 && texts.get(script - 1).matches("-[Er]*+i");
    }

    /** As in {@code sed -n 1,5p}. */
    boolean printsLines() {
        return !hasGlob
                && hasOnly("-[nEr]++|--quiet|--silent")
                && options.stream().anyMatch(option -> !option.matches("-[Er]++"))
                && !operands.isEmpty()
                && PRINTS.matcher(operands.get(0)).matches();
    }

    /** As in {@code ls | sed s/a/b/}. */
    boolean filtersInput() {
        return operands.size() == 1 && hasOnly("-[Er]++") && substitutes();
    }

    /** Whether acceptEdits lets it run, and if not, why. */
    Allowance asEdit() {
        if (!printsLines() && !(hasOnly("-[Er]*+i?+|--in-place") && substitutes())) {
            return Allowance.none(
                    "acceptEdits takes sed only with one simple `s/a/b/`, and not if that has both a y and an e or a w");
        }
        String file = mayRunFileName ? operands.get(1) : "";
        return isSuspect(file) || NAME_LIKE_A_SCRIPT.matcher(file).find()
                ? Allowance.none("Claude Code takes " + quote(file)
                        + " for a risky script, since `sed -i` on macOS would. It does not after `--in-place`")
                : Allowance.acceptedEdit();
    }

    private boolean substitutes() {
        return !operands.isEmpty() && SUBSTITUTION.matcher(operands.get(0)).matches() && !isSuspect(operands.get(0));
    }

    /** Claude Code goes by letters, so any y could begin a command, and any w or e could then be another. */
    private static boolean isSuspect(String script) {
        Matcher substitution = ANY_SUBSTITUTION.matcher(script);
        int y = script.indexOf('y');
        return SUSPECT.matcher(script).find()
                || (y >= 0
                        && y < script.length() - 1
                        && WRITE_OR_EXECUTE.matcher(script).find())
                || (substitution.find()
                        && WRITE_OR_EXECUTE.matcher(substitution.group(2)).find());
    }

    private boolean hasOnly(String pattern) {
        return options.stream().allMatch(option -> option.matches(pattern));
    }
}
