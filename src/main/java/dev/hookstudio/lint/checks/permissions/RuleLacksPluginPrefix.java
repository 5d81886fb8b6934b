package dev.hookstudio.lint.checks.permissions;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.PermissionRule;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Check.Info(
        id = "rule-lacks-plugin-prefix",
        severity = Severity.WARNING,
        fixesInPlace = true,
        title = "A rule names a plugin's server without the plugin",
        explanation = """
        The tools of the server `db` in the plugin `kit` are called `mcp__plugin_kit_db__…`, so a rule for `mcp__db` \
        misses them.""")
public final class RuleLacksPluginPrefix implements Check {
    private static final Pattern SERVER = Pattern.compile("mcp__(.+?)(__.*)?");

    @Override
    public void matchRule(PermissionRule rule, Site site, CheckContext context) {
        Matcher name = SERVER.matcher(rule.text());
        String fullName =
                name.matches() ? context.project().rules().pluginServers.get(name.group(1)) : null;
        if (fullName != null) {
            String meant = "mcp__" + fullName + requireNonNullElse(name.group(2), "");
            String why =
                    "The server " + name.group(1) + " comes from a plugin, so its name has a prefix: " + meant + ".";
            // Teammates may have a server of their own by the short name.
            RuleFixes.reportDead(rule, site, why, Optional.of(meant), false, context);
        }
    }
}
