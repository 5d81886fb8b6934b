package dev.hookstudio.script.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a script or a piece of inline code is started.
 *
 * @param program the interpreter's name
 * @param self the script's own path: {@code $0} or {@code __file__}
 * @param arguments null if they are unknown
 */
public record ScriptInvocation(
        String program, String self, @Nullable List<String> arguments) {
    /** Whether the shell may lack bash's extensions. */
    public boolean isPlainShell() {
        return program.equals("sh") || program.equals("dash");
    }

    /** Counts from 1. */
    public String argument(int number) {
        if (arguments == null) {
            return PartialText.GAP;
        }
        return number <= arguments.size() ? arguments.get(number - 1) : TextGaps.unset(String.valueOf(number));
    }

    public ScriptInvocation with(@Nullable List<String> others) {
        return new ScriptInvocation(program, self, others);
    }
}
