package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.match.HookMatcher;

@Check.Info(
        id = "matcher-ignored",
        severity = Severity.WARNING,
        title = "The event ignores matchers",
        explanation = """
        Stop, UserPromptSubmit and some other events have nothing to match, so the handler runs every time. Filter \
        inside the handler.""")
public final class MatcherIgnored implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (hook.hasMatcher(HookMatcher.Notation.IGNORED)) {
            context.report(
                            hook.handler().matcher().equals(".*") ? Severity.HINT : Severity.WARNING,
                            hook.atMatcher(),
                            "The handlers run on every " + hook.spec().name()
                                    + ": this event ignores matchers. Filter inside the handler.")
                    .edit("Remove the matcher", "", true, hook.setMatcher(""));
        }
    }
}
