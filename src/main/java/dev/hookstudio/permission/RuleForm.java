package dev.hookstudio.permission;

import dev.hookstudio.match.CommandPattern;
import dev.hookstudio.match.PathPattern;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.shell.Wrapper;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parsed form of a permission rule. */
sealed interface RuleForm {
    Pattern SHAPE = Pattern.compile("([^\\s()]++)(?:\\((.*)\\))?", Pattern.DOTALL);

    /** Every call of the tools with such a name. */
    record ToolNames(String glob) implements RuleForm {}

    record Commands(CommandPattern pattern) implements RuleForm {}

    /** An exception begins with {@code !}, and takes paths out of the rules before it. */
    record Paths(boolean edit, String written, PathPattern pattern, boolean exception) implements RuleForm {}

    record Hosts(String glob) implements RuleForm {
        /** A star stops at a dot, unless it stands for every host or for all subdomains. */
        boolean covers(String host) {
            List<String> patterns = List.of(glob.split("\\.", -1));
            List<String> labels = List.of(host.split("\\.", -1));
            int extra = labels.size() - patterns.size();
            return (extra == 0 || (extra > 0 && patterns.get(0).equals("*")))
                    && IntStream.range(0, patterns.size())
                            .allMatch(i -> Wildcard.matches(patterns.get(i), labels.get(i + extra)));
        }
    }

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
        if (name.endsWith(":*")) {
            String whole = name.substring(0, name.length() - 2);
            return new Nothing(
                    "A whole tool or server is named without \":*\".",
                    whole.isEmpty() ? null : whole + (whole.endsWith("__") ? "*" : ""));
        } else if (name.matches("(?!mcp)[a-z][^*]*+|[.~]\\S*+|\\S*/\\S*+")) {
            return new Nothing("No tool has this name.", null);
        } else if (star >= 0 && list == RuleList.ALLOW && (afterServer < 0 || star < afterServer)) {
            return new Nothing("In an allow rule, * may only stand for the tools of one named MCP server.", null);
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
            return commands(pattern.strip());
        }
        if (tool.equals("Read") || tool.equals("Edit")) {
            var kind = list == RuleList.ALLOW ? PathPattern.RuleKind.ALLOW : PathPattern.RuleKind.DENY_OR_ASK;
            String written = pattern.startsWith("!") ? pattern.substring(1) : pattern;
            return new Paths(tool.equals("Edit"), written, PathPattern.of(written, kind), pattern.startsWith("!"));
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
        if (tool.equals("Agent") && list == RuleList.ASK) {
            return new Nothing(
                    "Claude Code cannot be made to ask about one subagent, only about Agent as a whole.", null);
        }
        if (tool.equals("Skill")) {
            return skills(pattern);
        }
        String field = BuiltIns.namingField(tool);
        return field.isEmpty() ? new Unstudied(tool) : new FieldValue(tool, field, pattern);
    }

    private static RuleForm commands(String pattern) {
        if (pattern.equals(":*")) {
            return new Nothing("A final :* needs a command before it.", null);
        }
        CommandPattern commands = CommandPattern.ofRule(pattern);
        return pattern.endsWith(":*") && commands.stem().contains("*")
                ? new Nothing(
                        "Before a final :* another * is no wildcard, so the command would have to have a * there.",
                        "Bash(" + pattern.substring(0, pattern.length() - 2) + "*)")
                : new Commands(commands);
    }

    private static RuleForm skills(String pattern) {
        CommandPattern name = CommandPattern.of(pattern);
        if (name.stem().contains("*")) {
            String meant = pattern.matches("[^*]++\\*") ? "Skill(" + pattern.replace("*", ":*") + ")" : null;
            return new Nothing("A skill's name takes no *, but for a final :* after a prefix.", meant);
        }
        return new FieldValue(
                "Skill", BuiltIns.namingField("Skill"), name.stem() + (pattern.endsWith(":*") ? "*" : ""));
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
