package dev.hookstudio.shell;

import dev.hookstudio.text.Resources;
import java.util.Set;

/** Knows the commands that take a subcommand: the rows of {@code with-subcommands.txt}. */
public final class Subcommands {
    private static final Set<String> COMMANDS =
            Set.copyOf(Resources.rows(Subcommands.class, "with-subcommands.txt").toList());

    private Subcommands() {}

    /** Whether the word after these is a subcommand, as after {@code git} and {@code gh pr}. */
    public static boolean follow(String command) {
        int space = command.lastIndexOf(' ');
        return COMMANDS.contains(command) || (space > 0 && COMMANDS.contains(command.substring(0, space) + " *"));
    }
}
