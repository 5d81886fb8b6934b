package dev.hookstudio.text;

/** Names in paths that are only text: they come from commands and recordings, and need not be valid here. */
public final class FileNames {
    private FileNames() {}

    /** What follows the last slash. A backslash is part of the name, as it is to a shell. */
    public static String baseName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** For a path that may have been written on Windows. */
    public static String baseNameOnAnySystem(String path) {
        return baseName(path.replace('\\', '/'));
    }
}
