package dev.hookstudio.lint.checks.permissions;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.permission.RuleExplanation;
import java.util.Optional;

/** What the checks on rules that never match share. */
final class RuleFixes {
    private RuleFixes() {}

    /** Reports such a rule, with a fix if another was meant. It is only a hint if that one stands beside it. */
    static void reportDead(
            PermissionRule rule,
            Site site,
            String why,
            Optional<String> meant,
            boolean certain,
            Check.CheckContext context) {
        if (meant.isPresent() && context.project().rules().isBeside(rule, meant.get())) {
            context.report(
                            Severity.HINT,
                            site,
                            "Never matches, but " + meant.get() + " does its work. Nothing is lost.")
                    .remove(rule, "", false);
            return;
        }
        String consequence = switch (rule.list()) {
            case DENY -> "This rule denies nothing. ";
            case ASK -> "This rule never makes Claude Code ask. ";
            case ALLOW -> "This rule allows nothing. ";
        };
        PendingFinding finding = context.report(site, consequence + why);
        // A fix that would allow more is never applied without a review.
        meant.ifPresent(text -> offer(finding, rule, text, certain && rule.list() != RuleList.ALLOW, context));
    }

    static void offer(
            PendingFinding finding, PermissionRule rule, String meant, boolean certain, Check.CheckContext context) {
        finding.edit(
                "Change it to " + meant,
                RuleExplanation.of(rule.withText(meant), context.places()).covers(),
                certain,
                document -> document.set(rule.pointer(), TextNode.valueOf(meant)));
    }
}
