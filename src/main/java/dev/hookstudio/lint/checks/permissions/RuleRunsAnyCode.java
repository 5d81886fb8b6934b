package dev.hookstudio.lint.checks.permissions;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.permission.OfferedRules;

@Check.Info(
        id = "rule-runs-any-code",
        severity = Severity.WARNING,
        title = "An allow rule lets any code run",
        explanation = """
        An interpreter or launcher with any arguments can do all that deny rules forbid. Allow the scripts that you \
        use instead: "Narrow" in the window finds them in your history. Without deny rules this is a hint.""")
public final class RuleRunsAnyCode implements Check {
    @Override
    public void matchRule(PermissionRule rule, Site site, CheckContext context) {
        if (OfferedRules.runsAnyCode(rule)) {
            boolean guarded = context.project().rules().anyDenies;
            context.report(
                    guarded ? Severity.WARNING : Severity.HINT,
                    site,
                    "Runs any code unasked. " + (guarded ? "Deny rules do not see what that code does. " : "")
                            + "Narrow it to the commands that you use.");
        }
    }
}
