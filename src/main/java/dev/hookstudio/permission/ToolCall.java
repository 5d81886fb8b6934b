package dev.hookstudio.permission;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.PermissionMode;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    static ToolCall of(HookEvent event, Workspace workspace) {
        String tool = event.tool().equals("Task") ? "Agent" : event.tool();

        Workspace.Location folder =
                Objects.requireNonNullElse(workspace.locate(workspace.project, event.cwd()), workspace.project);
        Workspace.Location file = null;
        if (BuiltIns.READING_TOOLS.contains(tool) || BuiltIns.WRITING_TOOLS.contains(tool)) {
            Optional<String> path = absoluteGlob(tool, event).or(event::toolPath);
            file = path.isPresent() ? workspace.locate(folder, path.get()) : searches(tool) ? folder : null;
        }
        String host =
                tool.equals("WebFetch") ? host(event.toolInput().path("url").asText()) : "";
        return new ToolCall(tool, event, folder, file, host);
    }

    /** Glob looks where an absolute pattern starts, whatever its {@code path} says. */
    private static Optional<String> absoluteGlob(String tool, HookEvent event) {
        return Optional.of(event.toolInput().path("pattern").asText())
                .filter(pattern -> tool.equals("Glob") && pattern.startsWith("/"))
                .map(ToolCall::beforeGlob);
    }

    /** The folders of a path up to the first name with a wildcard. */
    static String beforeGlob(String path) {
        Matcher wildcard = WILDCARD.matcher(path);
        return wildcard.find() ? path.substring(0, path.lastIndexOf('/', wildcard.start()) + 1) : path;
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

    /** A top-level value of the input, or what Claude Code takes in its absence. */
    Optional<String> field(String name) {
        JsonNode value = event.toolInput().path(name);
        return value.isValueNode()
                ? Optional.of(value.asText())
                : Optional.of("general-purpose").filter(any -> tool.equals("Agent") && name.equals("subagent_type"));
    }

    boolean reads() {
        return BuiltIns.READING_TOOLS.contains(tool);
    }

    boolean writes() {
        return BuiltIns.WRITING_TOOLS.contains(tool);
    }

    /** Whether it looks through a folder, as Grep and Glob do. */
    boolean searches() {
        return searches(tool);
    }

    /** Whether a tool other than Bash may be called when no allow rule covers the call. */
    Allowance withoutRule(PermissionMode mode, RuleIndex allow) {
        if (reads() || writes()) {
            return fileAllowance(mode);
        } else if (!BuiltIns.NEED_PERMISSION.contains(tool) && !tool.startsWith(BuiltIns.MCP)) {
            return Allowance.free(tool + " needs no permission");
        } else if (BuiltIns.OTHER_SHELLS.contains(tool) || allow.unobserved(tool) != null) {
            return Allowance.doubt("it is not known how Claude Code judges the input of " + tool);
        } else if (tool.equals("WebFetch")) {
            return BuiltIns.mayBeDocumentation(host)
                    ? Allowance.doubt(host + " may be on Claude Code's unpublished list of documentation sites")
                    : Allowance.none("no allow rule covers it, and only documentation sites need none");
        }
        return Allowance.none("no allow rule covers it");
    }

    private Allowance fileAllowance(PermissionMode mode) {
        if (file == null) {
            return Allowance.doubt("the call names no valid path");
        } else if (!file.inside()) {
            return Allowance.none("the path is outside the working folders");
        } else if (reads()) {
            return Allowance.free("it reads inside the working folders");
        }
        return mode == PermissionMode.ACCEPT_EDITS
                ? Allowance.acceptedEdit()
                : Allowance.none("no allow rule covers it");
    }

    private static boolean searches(String tool) {
        return BuiltIns.READING_TOOLS.contains(tool) && !tool.equals("Read");
    }
}
