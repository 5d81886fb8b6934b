package dev.hookstudio.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a file tool's path absolute and normal, as Claude Code does before any hook sees it. Links are not followed.
 * It works on text, since an event may come from another system.
 */
public final class FileToolPaths {
    /** The {@code path} of Grep and Glob reaches hooks as it was written. */
    private static final Map<String, String> FIELDS = Map.of(
            "Read", "file_path",
            "Write", "file_path",
            "Edit", "file_path",
            "MultiEdit", "file_path",
            "NotebookEdit", "notebook_path");

    private static final Pattern WINDOWS_ROOT = Pattern.compile("[A-Za-z]:(?=[\\\\/])|\\\\(?=\\\\)");

    private FileToolPaths() {}

    /** The same event if its path is already as hooks get it. */
    public static HookEvent asHooksSee(HookEvent event, Places places) {
        String field = FIELDS.getOrDefault(event.tool(), "");
        JsonNode written = event.toolInput().path(field);
        if (!written.isTextual()) {
            return event;
        }
        String path = written.asText().strip();
        if (path.equals("~") || path.startsWith("~/")) {
            path = places.home() + path.substring(1);
        }
        path = absolute(path, isAbsolute(event.cwd()) ? event.cwd() : places.project() + "/" + event.cwd());
        return path.equals(written.asText()) ? event : event.withInput(field, path);
    }

    /** Only a path that was absolute keeps a separator at its end. */
    public static String absolute(String path, String folder) {
        String whole = isAbsolute(path) ? path : folder + "/" + path;
        Matcher windows = WINDOWS_ROOT.matcher(whole);
        String root = windows.lookingAt() ? windows.group() : "";
        String separator = root.isEmpty() ? "/" : "\\";
        String rest = whole.substring(root.length()).replace(separator, "/");
        Deque<String> parts = new ArrayDeque<>();
        for (String part : rest.split("/", -1)) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        if (isAbsolute(path) && rest.endsWith("/")) {
            parts.add("");
        }
        return root + separator + String.join(separator, parts);
    }

    private static boolean isAbsolute(String path) {
        return path.startsWith("/") || WINDOWS_ROOT.matcher(path).lookingAt();
    }
}
