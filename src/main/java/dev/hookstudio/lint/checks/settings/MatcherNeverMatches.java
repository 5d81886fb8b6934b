package dev.hookstudio.lint.checks.settings;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.BuiltInTools;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LintedRules;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.match.HookMatcher;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;

@Check.Info(
        id = "matcher-never-matches",
        severity = Severity.WARNING,
        fixesInPlace = true,
        title = "The matcher matches nothing",
        explanation = """
        A matcher of letters, digits, `_`, `-`, spaces, `,` and `|` is a list of exact, case-sensitive names. On \
        tool events it sees the tool's name only: arguments belong in `if`, and all tools of an MCP server are \
        `mcp__server__.*`.""")
public final class MatcherNeverMatches implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (hook.hasMatcher(HookMatcher.Notation.LIST)) {
            hook.matcher().names().forEach(name -> name(hook, name, context));
        } else if (hook.hasMatcher(HookMatcher.Notation.REGEX)) {
            regex(hook, context);
        }
        pluginNames(hook, context);
    }

    /** A plugin's own servers and agents are matched under names with the plugin's prefix. */
    private static void pluginNames(Hook hook, CheckContext context) {
        Source.Plugin plugin = hook.handler().source().plugin();
        if (plugin == null) {
            return;
        }
        String matcher = hook.handler().matcher();
        if (hook.spec().isAboutTool() && matcher.contains("mcp__") && !matcher.contains("plugin_")) {
            LintedRules.serversOf(plugin, context.view())
                    .filter(server -> matcher.contains("mcp__" + server + "__"))
                    .forEach(server -> report(
                            hook,
                            "the tools of its server " + server,
                            "mcp__plugin_" + plugin.name() + "_" + server + "__…",
                            context));
        } else if (hook.spec().matcherField().equals("agent_type")) {
            context.config().pluginAgents().stream()
                    .filter(agent -> agent.startsWith(plugin.name() + ":")
                            && !hook.matcher().test(agent).hit())
                    .map(agent -> agent.substring(plugin.name().length() + 1))
                    .filter(name ->
                            matcher.contains(name) && hook.matcher().test(name).hit())
                    .forEach(name -> report(hook, "its agent " + name, plugin.name() + ":" + name, context));
        }
    }

    private static void name(Hook hook, String name, CheckContext context) {
        EventSpec spec = hook.spec();
        List<String> known = MatcherFixes.known(hook, context.config());
        List<String> names = hook.matcher().names();
        boolean server =
                spec.isAboutTool() && BuiltInTools.MCP_SERVER.matcher(name).matches();
        if (known.contains(name)
                || (spec.isAboutTool() && name.startsWith("mcp__") && !server && !name.contains(" "))) {
            return;
        }
        boolean alone = names.stream()
                .noneMatch(other -> known.contains(other) || (!other.equals(name) && other.startsWith("mcp__")));
        String consequence = (alone ? "The handlers never run for " : "Nothing is matched by ") + '"' + name + "\": ";
        Optional<String> meant = server
                ? Optional.of(name.replaceFirst("_*$", "__.*"))
                : name.contains(" ") && known.containsAll(List.of(name.split(" +", -1)))
                        ? Optional.of(name.replaceAll(" +", "|"))
                        : Words.nearest(name, known);
        if (meant.isPresent() && !names.contains(meant.get())) {
            boolean sure = server || name.contains(" ") || name.equalsIgnoreCase(meant.get());
            PendingFinding finding = context.report(
                    sure && spec.isAboutTool() ? Severity.ERROR : Severity.WARNING,
                    hook.atMatcher(),
                    consequence + "a plain matcher lists exact, case-sensitive names, with | between them."
                            + Messages.didYouMean(meant));
            // One regex makes a regex of the whole list, in which the other names must be anchored to stay exact.
            MatcherFixes.offer(
                    finding,
                    hook,
                    names.stream()
                            .map(other -> other.equals(name)
                                    ? meant.get()
                                    : server && !other.startsWith("mcp__") ? "^" + other + "$" : other)
                            .collect(joining("|")),
                    sure && (spec.isAboutTool() || spec.has(EventSpec.Trait.CLOSED_VALUES)));
        } else if (spec.has(EventSpec.Trait.CLOSED_VALUES)) {
            context.report(
                    alone ? Severity.ERROR : Severity.WARNING,
                    hook.atMatcher(),
                    consequence + "the " + spec.matcherField() + " of " + spec.name() + " is one of "
                            + String.join(", ", known) + ".");
        } else if (spec.isAboutTool()) {
            // A removed tool beside current ones keeps the hook working in older releases.
            if (!alone && name.equals("MultiEdit")) {
                return;
            }
            context.report(
                    alone ? Severity.WARNING : Severity.HINT,
                    hook.atMatcher(),
                    "\"" + name + "\" probably matches nothing: the studio knows no such tool in Claude Code "
                            + Catalogue.release() + ".");
        } else if (BuiltInTools.NAMES.contains(name)) {
            context.report(
                    hook.atMatcher(),
                    consequence + "on " + spec.name() + " a matcher tests " + spec.matcherField()
                            + ", not a tool's name.");
        }
    }

    private static void regex(Hook hook, CheckContext context) {
        EventSpec spec = hook.spec();
        String text = hook.handler().matcher();
        List<String> known = MatcherFixes.known(hook, context.config());
        Optional<String> rule = MatcherFixes.PERMISSION_RULE
                .matcher(text)
                .results()
                .filter(found -> spec.isAboutTool()
                        && known.contains(found.group(1))
                        && MatcherFixes.missesAll(found.group(), spec, known))
                .map(MatchResult::group)
                .findFirst();
        if (rule.isPresent()) {
            MatcherFixes.offerIf(
                    context.report(
                            Severity.ERROR,
                            hook.atMatcher(),
                            "The handlers never run for " + rule.get()
                                    + ": a matcher sees the tool's name only. A permission rule belongs in the handler's \"if\"."),
                    hook);
        } else if (spec.has(EventSpec.Trait.BASE_NAME) && text.matches("[^|\\[]*/[^|\\[]*")) {
            context.report(
                    Severity.ERROR,
                    hook.atMatcher(),
                    "The handlers never run: the matcher sees the file's name, without its folder.");
        } else if (MatcherFixes.missesAll(text, spec, known) && !mayMatchOthers(text, spec, known)) {
            PendingFinding finding = context.report(
                    hook.atMatcher(),
                    "The handlers probably never run: this regex is tested against " + spec.matcherField()
                            + ", and matches no value that the studio knows.");
            MatcherFixes.offer(finding, hook, MatcherFixes.recased(text, known).replaceAll(" *, *", "|"), false);
        }
    }

    /** The names of MCP tools, agents and the like cannot be listed. */
    private static boolean mayMatchOthers(String text, EventSpec spec, List<String> known) {
        if (spec.isAboutTool()) {
            if (text.contains("mcp") || text.contains("__")) {
                return !text.matches("\\^?mcp__[a-z\\d-]++\\$");
            }
            return text.matches("[a-z\\d_|().*+?$\\[\\]\\\\-]++")
                    && !text.contains("\\.")
                    && (text.startsWith(".")
                            || MatcherFixes.recased(text, known).equals(text));
        }
        return !spec.has(EventSpec.Trait.CLOSED_VALUES)
                && !(spec.has(EventSpec.Trait.NARROW_LIST) && text.contains(","));
    }

    private static void report(Hook hook, String what, String name, CheckContext context) {
        context.report(
                hook.atMatcher(),
                "The plugin's handlers never run for " + what + ": the name that the matcher sees is " + name + ".");
    }
}
