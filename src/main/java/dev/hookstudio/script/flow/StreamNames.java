package dev.hookstudio.script.flow;

import java.util.List;
import java.util.regex.Pattern;

/** The paths under which Unix systems offer a process its own stdin, stdout and stderr. */
public final class StreamNames {
    private static final List<String> NAMES = List.of("/dev/stdin", "/dev/stdout", "/dev/stderr");
    private static final Pattern NUMBERED = Pattern.compile("/(?:dev|proc/self)/fd/[012]");

    private StreamNames() {}

    /** 0, 1 or 2; -1 for any other path. */
    public static int descriptor(String path) {
        return NUMBERED.matcher(path).matches() ? path.charAt(path.length() - 1) - '0' : NAMES.indexOf(path);
    }
}
