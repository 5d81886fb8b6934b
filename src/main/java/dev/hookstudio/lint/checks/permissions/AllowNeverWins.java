package dev.hookstudio.lint.checks.permissions;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Words;
import java.util.Comparator;

@Check.Info(
        id = "allow-never-wins",
        severity = Severity.WARNING,
        title = "A deny or ask rule always beats an allow rule",
        explanation = """
        Deny wins over ask, and ask over allow, in whichever layer each stands and however exact it is. An allow rule \
        cannot make an exception: narrow the stricter rule instead.""")
public final class AllowNeverWins implements Check {
    @Override
    public void matchRule(PermissionRule rule, Site site, CheckContext context) {
        if (rule.list() != RuleList.ALLOW) {
            return;
        }
        context.project()
                .rules()
                .wider
                .than(rule)
                .filter(other -> other.list() != RuleList.ALLOW)
                .min(Comparator.comparing(PermissionRule::list))
                .ifPresent(winner -> report(rule, winner, site, context));
    }

    private static void report(PermissionRule rule, PermissionRule winner, Site site, CheckContext context) {
        PendingFinding finding = context.report(
                site,
                "The " + Words.id(winner.list()) + " rule " + Words.brief(winner.shown(), 80) + " in "
                        + winner.source().title() + " always wins. Such a call "
                        + (winner.list() == RuleList.DENY ? "is denied" : "asks")
                        + ", since an allow rule cannot make an exception.");
        // Elsewhere, the rule may still serve those who do not have the winner.
        if (rule.source().layer() == Layer.LOCAL || winner.source().equals(rule.source())) {
            finding.remove(rule, "", false);
        }
    }
}
