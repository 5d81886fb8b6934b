package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.match.HookMatcher;

@Check.Info(
        id = "matcher-invalid",
        severity = Severity.ERROR,
        title = "The matcher is not a valid regex",
        explanation = """
        Any matcher that is not a plain list is a JavaScript regular expression without flags, and an invalid one \
        matches nothing. It is not a glob, and `(?i)` does not exist.""")
public final class MatcherInvalid implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (hook.hasMatcher(HookMatcher.Notation.INVALID)) {
            String text = hook.handler().matcher();
            PendingFinding finding = context.report(
                    hook.atMatcher(),
                    "The handlers never run. " + hook.matcher().describe() + ".");
            if (!MatcherFixes.offerIf(finding, hook)) {
                MatcherFixes.offer(
                        finding,
                        hook,
                        MatcherFixes.recased(
                                text.replace("(?i)", "").replaceAll("(^|\\|)\\*", "$1.*"),
                                MatcherFixes.known(hook, context.config())),
                        false);
            }
        }
    }
}
