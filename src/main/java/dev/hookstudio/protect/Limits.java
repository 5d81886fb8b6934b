package dev.hookstudio.protect;

import dev.hookstudio.model.Protection;

/** Says what a protection cannot cover. */
public final class Limits {
    private Limits() {}

    public static String of(Protection protection) {
        return "Not covered: "
                + switch (protection.kind()) {
                    case COMMAND -> "a script, alias or other program that does the same thing, and MCP tools.";
                    case PATH ->
                        "a script or program that opens the files by itself, such as a formatter or git pull, and MCP tools.";
                    case BRANCH ->
                        "a script or git alias that pushes, the host's API, and a local reset or rebase until it is pushed.";
                };
    }
}
