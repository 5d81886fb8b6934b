package dev.hookstudio.lint.checks.permissions;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.checks.script.GitIgnores;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.permission.WiderRules;
import dev.hookstudio.text.Words;
import java.util.Comparator;

@Check.Info(
        id = "rule-is-needless",
        severity = Severity.HINT,
        title = "A permission rule is a repeat, or covered by a wider one",
        explanation = """
        `--fix` removes it, which changes no call. It is reported only if everyone who has this rule also has the \
        other: your own rule never makes the team's needless, nor a project's rule one in User.""")
public final class RuleIsNeedless implements Check {
    @Override
    public void matchRule(PermissionRule rule, Site site, CheckContext context) {
        WiderRules wider = context.project().rules().wider;
        wider.than(rule)
                .filter(other -> other.list() == rule.list() && comesWith(other, rule, context))
                // Of two equal rules in a file, the first stays.
                .filter(other -> !inSameFile(other, rule)
                        || other.span().start() < rule.span().start()
                        || !wider.contains(rule, other))
                .min(Comparator.comparing(other -> leavesSearches(other, rule)))
                .ifPresent(other -> report(rule, other, site, context));
    }

    private static void report(PermissionRule rule, PermissionRule other, Site site, CheckContext context) {
        boolean sameFile = inSameFile(other, rule);
        String message = other.text().equals(rule.text())
                ? "A repeat of "
                        + (sameFile
                                ? "an earlier rule"
                                : "a rule in " + other.source().title()) + "."
                : "Covered by " + Words.brief(other.shown(), 80)
                        + (sameFile ? "" : " in " + other.source().title()) + ".";
        if (leavesSearches(other, rule)) {
            context.report(site, message).remove(rule, "Grep and Glob may ask there again.", false);
        } else {
            context.report(site, message + " It can go with no change.").remove(rule, "", true);
        }
    }

    /** A path in Read also counts for Grep and Glob, which a bare Read does not name. */
    private static boolean leavesSearches(PermissionRule wide, PermissionRule rule) {
        return wide.text().matches("Read(\\(\\*\\))?") && rule.text().matches("(?s)Read\\((?!\\*\\)).*");
    }

    /** Whether every session that loads the rule also loads the other. */
    private static boolean comesWith(PermissionRule other, PermissionRule rule, CheckContext context) {
        Layer theirs = other.source().layer();
        return inSameFile(other, rule)
                || switch (rule.source().layer()) {
                    // A Local file that git tracks is the team's. That of another checkout is also read beside other
                    // Project files.
                    case LOCAL ->
                        (theirs == Layer.USER || theirs == Layer.MANAGED)
                                ? !new GitIgnores(context.view())
                                        .mayBeTracked(rule.source().file())
                                : rule.source().file().equals(context.places().settings(Layer.LOCAL));
                    case USER -> theirs == Layer.MANAGED;
                    default -> false;
                };
    }

    private static boolean inSameFile(PermissionRule one, PermissionRule other) {
        return one.source().file().equals(other.source().file());
    }
}
