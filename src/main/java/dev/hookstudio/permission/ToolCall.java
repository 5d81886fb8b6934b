package dev.hookstudio.permission;

import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionRule;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A call as rules see it.
 *
 * @param file what a file tool reads or writes; null for other tools, and if the input names no path
 * @param host what WebFetch fetches from; else empty
 */
record ToolCall(
        String tool,
        HookEvent event,
        Workspace.Location workingFolder,
        Workspace.@Nullable Location file,
        String host) {

    static ToolCall of(HookEvent event, Workspace workspace) {
        String tool = event.tool().equals("Task") ? "Agent" : event.tool();

        Workspace.Location folder =
                Objects.requireNonNullElse(workspace.locate(workspace.project, event.cwd()), workspace.project);
        Workspace.Location file = null;
        if (BuiltIns.READING_TOOLS.contains(tool) || BuiltIns.WRITING_TOOLS.contains(tool)) {
            Optional<String> path = event.toolPath();
            file = path.isPresent() ? workspace.locate(folder, path.get()) : searches(tool) ? folder : null;
        }
        String host =
                tool.equals("WebFetch") ? host(event.toolInput().path("url").asText()) : "";
        return new ToolCall(tool, event, folder, file, host);
    }

    static String host(String url) {
        int scheme = url.indexOf("://");
        int start = scheme < 0 ? 0 : scheme + 3;
        int end = start;
        while (end < url.length() && "/?#\\".indexOf(url.charAt(end)) < 0) {
            end++;
        }
        String host = url.substring(Math.max(start, url.lastIndexOf('@', end - 1) + 1), end);
        int port = host.lastIndexOf(':');
        host = port > host.lastIndexOf(']') ? host.substring(0, port) : host;
        return (host.endsWith(".") ? host.substring(0, host.length() - 1) : host).toLowerCase(Locale.ROOT);
    }

    boolean reads() {
        return BuiltIns.READING_TOOLS.contains(tool);
    }

    boolean writes() {
        return BuiltIns.WRITING_TOOLS.contains(tool);
    }

    /** The rule of a list that covers the call's file. */
    @Nullable
    PermissionRule pathRule(RuleIndex rules) {
        return file == null
                ? null
                : writes() ? rules.edit(file, workingFolder, false) : rules.read(file, workingFolder, searches(tool));
    }

    private static boolean searches(String tool) {
        return BuiltIns.READING_TOOLS.contains(tool) && !tool.equals("Read");
    }
}
