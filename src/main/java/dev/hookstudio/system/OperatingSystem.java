package dev.hookstudio.system;

import java.io.File;
import java.util.List;
import java.util.Map;

/** Everything that differs between operating systems, except the choice of sandbox. */
public sealed interface OperatingSystem permits Posix, Windows {
    static OperatingSystem current() {
        return named(System.getProperty("os.name"));
    }

    /** The name is Java's. Any other Unix is taken for Linux. */
    static OperatingSystem named(String name) {
        if (name.startsWith("Windows")) {
            return new Windows(file -> new File(file).isFile());
        }
        return name.startsWith("Mac") ? Posix.MACOS : Posix.LINUX;
    }

    /** Where Claude Code looks for managed settings. */
    String managedDir();

    /** The folders that a value of PATH names. */
    List<String> folders(String path);

    /** How Claude Code starts a command that has no {@code args}. */
    List<String> shell(String command, Map<String, String> variables);

    List<String> powerShell(String command, Map<String, String> variables);

    /** What Java must be given for the program to receive these arguments. */
    List<String> escaped(List<String> argv);

    /** The same program as the leader of a new process group without a terminal, if the system has such groups. */
    List<String> detached(List<String> argv);
}
