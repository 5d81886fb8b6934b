package dev.hookstudio.permission;

import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.match.PathPattern;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.shell.Wrapper;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parsed form of a permission rule. */
sealed interface RuleForm {
    Pattern SHAPE = Pattern.compile("([^\\s()]++)(?:\\((.*)\\))?", Pattern.DOTALL);

    /** Every call of the tools with such a name. */
    record ToolNames(String glob) implements RuleForm {}

    record Commands(CommandPattern pattern) implements RuleForm {}

    record Paths(boolean edit, String written, PathPattern pattern) implements RuleForm {}

    record Hosts(String glob) implements RuleForm {}

    record FieldValue(String tool, String field, String glob) implements RuleForm {}

    /** A pattern for a tool whose patterns were never observed. */
    record Unstudied(String tool) implements RuleForm {}

    /** A rule that never matches. {@code meant} is the corrected rule, if that is certain. */
    record Nothing(String reason, @Nullable String meant) implements RuleForm {}

    static RuleForm parse(RuleList list, String text) {
        Matcher shape = SHAPE.matcher(text.strip());
        if (!shape.matches()) {
            return new Nothing("It is not of the form Tool or Tool(pattern), so Claude Code skips it.", null);
        }
        String tool = shape.group(1).equals("Task") ? "Agent" : shape.group(1);
        String pattern = shape.group(2);
        for (String known : BuiltIns.TOOLS) {
            if (known.equalsIgnoreCase(tool) && !known.equals(tool)) {
                return new Nothing(
                        "Tool names are case-sensitive.", known + text.strip().substring(tool.length()));
            }
        }
        if (pattern == null || pattern.equals("*")) {
            return tools(list, tool);
        }
        if (pattern.isBlank()) {
            return new Nothing(
                    "Empty brackets cover no call. Without them the rule covers every call of " + tool + ".", null);
        }
        return field(list, tool, pattern).orElseGet(() -> pattern(list, tool, pattern));
    }

    private static RuleForm tools(RuleList list, String name) {
        int afterServer = name.startsWith(BuiltIns.MCP) ? name.indexOf("__", BuiltIns.MCP.length()) : -1;
        int star = name.indexOf('*');
        if (star >= 0 && list == RuleList.ALLOW && (afterServer < 0 || star < afterServer)) {
            return name.matches("\\w+:\\*")
                    ? new Nothing("A whole tool is named without \":*\".", name.substring(0, star - 1))
                    : new Nothing("In an allow rule, * may only stand for the tools of one named MCP server.", null);
        }
        return new ToolNames(name.startsWith(BuiltIns.MCP) && afterServer < 0 && star < 0 ? name + "__*" : name);
    }

    private static Optional<RuleForm> field(RuleList list, String tool, String pattern) {
        int colon = pattern.indexOf(':');
        if (colon < 2 || !pattern.substring(0, colon).matches("[A-Za-z_]\\w*+")) {
            return Optional.empty();
        }
        String field = pattern.substring(0, colon);
        String value = pattern.substring(colon + 1).strip();
        if (tool.equals("Bash") && value.equals("*") && Wrapper.named(field).isPresent()) {
            return Optional.empty();
        }
        if (BuiltIns.MAIN_FIELDS.contains(field) && (!tool.equals("Bash") || field.equals("command"))) {
            boolean plain = Set.of("Bash", "Read", "Edit").contains(tool) && !value.isEmpty();
            return Optional.of(new Nothing(
                    "A rule cannot name the field " + field + ".", plain ? tool + "(" + value + ")" : null));
        }
        if (!BuiltIns.mayHaveField(tool, field)) {
            return Optional.empty();
        }
        return Optional.of(
                list != RuleList.ALLOW
                        ? new FieldValue(tool, field, value)
                        : BuiltIns.OTHER_SHELLS.contains(tool)
                                ? new Unstudied(tool)
                                : new Nothing("Only deny and ask rules can name an input field.", null));
    }

    private static RuleForm pattern(RuleList list, String tool, String pattern) {
        if (tool.equals("Bash")) {
            return new Commands(CommandPattern.of(pattern));
        }
        if (tool.equals("Read") || tool.equals("Edit")) {
            var kind = list == RuleList.ALLOW ? PathPattern.RuleKind.ALLOW : PathPattern.RuleKind.DENY_OR_ASK;
            return new Paths(tool.equals("Edit"), pattern, PathPattern.of(pattern, kind));
        }
        if (BuiltIns.WRITING_TOOLS.contains(tool) || BuiltIns.READING_TOOLS.contains(tool)) {
            String meant = BuiltIns.WRITING_TOOLS.contains(tool) ? "Edit" : "Read";
            return new Nothing(
                    "Paths count only in Read and Edit rules, and " + meant + " rules cover " + tool + " too.",
                    meant + "(" + pattern + ")");
        }
        if (tool.equals("WebFetch")) {
            return hosts(pattern);
        }
        String field = BuiltIns.namingField(tool);
        String glob = tool.equals("Skill") ? CommandPattern.of(pattern).stem() : pattern;
        return field.isEmpty() ? new Unstudied(tool) : new FieldValue(tool, field, glob);
    }

    private static RuleForm hosts(String pattern) {
        boolean marked = pattern.startsWith("domain:");
        String given = pattern.substring(marked ? "domain:".length() : 0).strip();
        String host = ToolCall.host(given);
        if (marked && !given.contains("/") && !host.isEmpty()) {
            return new Hosts(host);
        }
        return new Nothing(
                "A WebFetch rule takes domain: and a host name, and nothing else.",
                host.contains(".") ? "WebFetch(domain:" + host + ")" : null);
    }
}
