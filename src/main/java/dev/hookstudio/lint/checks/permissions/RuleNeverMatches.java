package dev.hookstudio.lint.checks.permissions;

import dev.hookstudio.config.FileView;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.match.Wildcard;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.permission.OfferedRules;
import dev.hookstudio.permission.RuleExplanation;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Check.Info(
        id = "rule-never-matches",
        severity = Severity.WARNING,
        fixesInPlace = true,
        title = "A permission rule never matches",
        explanation = """
        It denies, asks or allows nothing. A command belongs in `Bash(…)`, and a path in `Read(…)` or `Edit(…)`. An \
        absolute path begins with `//`: one slash starts at the project, or in User at `~/.claude`. `WebFetch` needs \
        `domain:`, `:*` counts only at the end, and an allow rule must name its MCP server.""")
public final class RuleNeverMatches implements Check {
    private static final Pattern ONE_SLASH = Pattern.compile("(Read|Edit)\\(/([^/].*)\\)");
    private static final List<String> SYSTEM_FOLDERS =
            Resources.rows(RuleNeverMatches.class, "system-folders.txt").toList();
    private static final List<String> CONFIG_ENTRIES =
            Resources.rows(RuleNeverMatches.class, "config-entries.txt").toList();

    @Override
    public void matchRule(PermissionRule rule, Site site, CheckContext context) {
        RuleExplanation explained = RuleExplanation.of(rule, context.places());
        Matcher path = ONE_SLASH.matcher(rule.text());
        if (explained.neverMatches().isPresent()) {
            Optional<String> guess = OfferedRules.forTyped(rule.text())
                    .filter(any -> explained.meant().isEmpty());
            RuleFixes.reportDead(
                    rule,
                    site,
                    explained.neverMatches().get() + Messages.didYouMean(guess),
                    explained.meant().or(() -> guess),
                    guess.isEmpty(),
                    context);
        } else if (path.matches()) {
            oneSlash(rule, path.group(1), path.group(2), site, context);
        }
    }

    /** The slash is taken for a mistake only if the folder that it starts at has nothing of that name. */
    private static void oneSlash(PermissionRule rule, String tool, String path, Site site, CheckContext context) {
        boolean user = rule.source().layer() == Layer.USER;
        Path base = user ? context.places().configDir() : context.places().project();
        String first = path.split("/", 2)[0];
        boolean system = SYSTEM_FOLDERS.stream().anyMatch(folder -> (path + "/").startsWith(folder + "/"));
        boolean astray = user
                && !path.matches("\\*++")
                && CONFIG_ENTRIES.stream().noneMatch(Wildcard.of(first.equals("**") ? "" : first));
        if ((system || astray) && !exists(base, first, context.view())) {
            String meant = tool + "(" + (system ? "//" : "") + path + ")";
            String why = system
                    ? "One leading slash starts at " + base + ", which has no " + first
                            + ". An absolute path needs two: "
                    : "In User, one leading slash starts at " + context.places().show(base)
                            + ", not at a project. For the folder that a session works in, write ";
            RuleFixes.reportDead(rule, site, why + meant + ".", Optional.of(meant), false, context);
        }
    }

    private static boolean exists(Path folder, String name, FileView view) {
        return name.matches("[\\p{L}\\p{N} ._@+-]++")
                && (view.isFolder(folder.resolve(name)) || view.isFile(folder.resolve(name)));
    }
}
