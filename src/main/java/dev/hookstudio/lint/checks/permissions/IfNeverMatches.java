package dev.hookstudio.lint.checks.permissions;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.BuiltInTools;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.match.IfRule;
import dev.hookstudio.match.Match;
import dev.hookstudio.text.Words;
import java.util.Optional;
import java.util.regex.Pattern;

@Check.Info(
        id = "if-never-matches",
        severity = Severity.ERROR,
        fixesInPlace = true,
        title = "The \"if\" rule never holds",
        explanation = """
        `if` holds one permission rule, `Tool` or `Tool(pattern)`, for a tool that the matcher lets through. On an \
        event without a tool, a handler with `if` never runs.""")
public final class IfNeverMatches implements Check {
    private static final String NEVER = "This handler never runs: ";
    private static final Pattern SEVERAL = Pattern.compile("\\)\\s*+(?:[|&,]++|or|and|OR|AND)?\\s*+[A-Z]\\w*+\\(");
    private static final Pattern COMPOUND = Pattern.compile("[^\"']*(?:&&|\\|)[^\"']*");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        String text = hook.handler().text("if");
        if (text.isEmpty()) {
            return;
        }
        Site site = hook.at("if");
        Optional<IfRule> parsed = IfRule.parse(text)
                .filter(rule ->
                        rule.tool().matches("[\\w-]+") && !SEVERAL.matcher(text).find());
        if (!hook.spec().isAboutTool()) {
            context.report(
                            site,
                            NEVER + "\"if\" is only checked on tool events, and "
                                    + hook.spec().name() + " is none.")
                    .edit(
                            "Remove \"if\"",
                            "The handler starts to run on every " + hook.spec().name() + ".",
                            false,
                            hook.remove("if"));
        } else if (parsed.isEmpty()) {
            context.report(
                    site,
                    NEVER
                            + "\"if\" holds one rule, Tool or Tool(pattern), with one exact tool name. Write a handler for each rule.");
        } else {
            rule(hook, parsed.get(), site, context);
        }
    }

    private static void rule(Hook hook, IfRule rule, Site site, CheckContext context) {
        String tool = rule.tool();
        boolean known = BuiltInTools.NAMES.contains(tool);
        Optional<String> meant = known ? Optional.empty() : Words.nearest(tool, BuiltInTools.NAMES);
        if (meant.isPresent()) {
            context.report(site, NEVER + "there is no tool " + tool + "." + Messages.didYouMean(meant))
                    .edit(
                            "Change it to " + meant.get(),
                            "The handler starts to run, and may block.",
                            tool.equalsIgnoreCase(meant.get()),
                            hook.set(
                                    "if",
                                    TextNode.valueOf(meant.get()
                                            + hook.handler().text("if").strip().substring(tool.length()))));
        } else if (BuiltInTools.MCP_SERVER.matcher(tool).matches()) {
            context.report(
                    site,
                    NEVER + "\"if\" needs a tool's whole name, and " + tool + " is a server. Use the matcher " + tool
                            + "__.* instead.");
        } else if (hook.matcher().test(tool.equals("Task") ? "Agent" : tool).kind() == Match.Answer.MISS) {
            context.report(
                    site,
                    NEVER + "\"if\" is about " + tool + ", which the matcher "
                            + hook.handler().matcher() + " does not let through.");
        } else if (!known && !tool.startsWith("mcp__")) {
            context.report(
                    Severity.WARNING, site, "This handler probably never runs: the studio knows no tool " + tool + ".");
        } else if (tool.matches("WebFetch|Agent|Task") && !rule.pattern().matches("\\*?")) {
            context.report(
                    Severity.WARNING,
                    site,
                    NEVER + "in \"if\", a pattern on " + tool + " matches nothing. Test tool_input in the handler.");
        } else if (tool.equals("Bash") && COMPOUND.matcher(rule.pattern()).matches()) {
            context.report(
                    Severity.WARNING,
                    site,
                    "This handler misses the commands it is meant for: the pattern is tested against each simple command, and those end at && and |.");
        } else if (tool.matches("Read|Edit|Write|NotebookEdit")
                && rule.pattern().matches(".*\\{.*,.*}.*|.*\\|.*")) {
            context.report(
                    Severity.WARNING,
                    site,
                    "This handler misses the files it is meant for: braces and | are literal in a file pattern. Write a handler for each pattern.");
        }
    }
}
