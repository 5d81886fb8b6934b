package dev.hookstudio.permission;

import dev.hookstudio.shell.ShellWord;
import java.util.List;
import java.util.regex.Pattern;

/** The arguments of {@code sed}. Claude Code understands two forms of script, and trusts no other. */
final class SedCall {
    private static final Pattern PRINTS = Pattern.compile("(?:\\d++(?:,\\d++)?+)?+p(?:; *+(?:\\d++(?:,\\d++)?+)?+p)*+");
    private static final Pattern SUBSTITUTION = Pattern.compile("s/[^/]*+/[^/]*+/[gpiI1-9]*+");
    /** What could be a block, a comment, another delimiter, or a command that writes or executes. */
    private static final Pattern SUSPECT = Pattern.compile("[{};#\\n]|[^\\x00-\\x7F]|/!|s\\\\|\\s[wWeE]");
    /** On macOS {@code -i} takes the script for a suffix, and such a file name for a command. */
    private static final Pattern FILE_LIKE_A_COMMAND = Pattern.compile("(?s)[wWeE].*|[aic]");

    private final List<String> options;
    private final List<String> operands;
    private final boolean hasGlob;

    SedCall(List<ShellWord> arguments) {
        List<String> texts = arguments.stream().map(ShellWord::text).toList();
        options = texts.stream().filter(text -> text.startsWith("-")).toList();
        hasGlob = arguments.stream().anyMatch(ShellWord::hasGlob);
        operands = texts.stream().filter(text -> !text.startsWith("-")).toList();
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

    boolean isSafeEdit() {
        boolean misread = !hasOnly("-[Er]++|--in-place")
                && operands.size() > 1
                && options.get(options.size() - 1).endsWith("i")
                && FILE_LIKE_A_COMMAND.matcher(operands.get(1)).matches();
        return printsLines() || (hasOnly("-[Er]*+i?+|--in-place") && substitutes() && !misread);
    }

    private boolean substitutes() {
        return !operands.isEmpty()
                && SUBSTITUTION.matcher(operands.get(0)).matches()
                && !SUSPECT.matcher(operands.get(0)).find();
    }

    private boolean hasOnly(String pattern) {
        return options.stream().allMatch(option -> option.matches(pattern));
    }
}
