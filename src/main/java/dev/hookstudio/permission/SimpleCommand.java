package dev.hookstudio.permission;

import dev.hookstudio.shell.ShellCommand;
import dev.hookstudio.shell.ShellWord;
import java.util.List;

/**
 * One command of a Bash call, with what the rest of the line tells about it.
 *
 * @param layers its words, with the line's variables filled in, before and after each wrapper that deny rules see through
 * @param program what it starts, past the wrappers that leave its paths as they are
 * @param files the operands that are files, and the files of its redirections
 */
record SimpleCommand(ShellCommand written, List<List<ShellWord>> layers, Program program, List<FileUse> files) {
    /**
     * A path that a command names.
     *
     * @param places where it leads from the starting folder and after each {@code cd} before it; for a wildcard in an operand, the folder
     *     in which that starts. Empty if it is no path on this system
     */
    record FileUse(ShellWord word, List<Workspace.Location> places, Program.FileAccess access, boolean redirected) {
        /** Claude Code takes these for a wildcard even in quotes, as in {@code "app/[id]/page.tsx"}. */
        boolean hasWildcard() {
            return hasWildcard(word.text());
        }

        static boolean hasWildcard(String path) {
            int bracket = path.indexOf('[');
            return path.contains("*") || path.contains("?") || (bracket >= 0 && path.lastIndexOf(']') > bracket);
        }

        boolean hasBraces() {
            return word.text().contains("{") || word.text().contains("}");
        }

        boolean isRelative() {
            return !word.text().startsWith("/") && !word.text().startsWith("~");
        }
    }

    /** The last layer: the program that runs in the end, and its arguments. */
    List<ShellWord> innermost() {
        return layers.get(layers.size() - 1);
    }
}
