package dev.hookstudio.lint.checks.permissions;

import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;

@Check.Info(
        id = "rule-holds-secret",
        severity = Severity.WARNING,
        title = "A permission rule holds a secret",
        explanation = """
        "Always allow" saves a command as it was, with any token or password in it. Remove the rule and replace the \
        secret. `--fix` leaves it, so that you get to know.""")
public final class RuleHoldsSecret implements Check {
    /** By file, because a rule that is not loaded gives its secret away just as well. */
    @Override
    public void matchFile(HookFile file, CheckContext context) {
        if (!file.source().layer().isSettings()) {
            return;
        }
        for (PermissionRule rule : PermissionReader.rules(file)) {
            if (rule.holdsSecret()) {
                String exposure = rule.source().layer() == Layer.PROJECT
                        ? "everyone with the repository can read it, also in git's history."
                        : "it stands in a transcript too, and may be in backups.";
                context.report(
                                Site.of(file, rule.span()),
                                "Holds a secret. Remove the rule, and replace the secret with a new one: " + exposure)
                        .remove(rule, Messages.withoutRule(rule.list()), false);
            }
        }
    }
}
