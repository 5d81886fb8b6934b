package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Words;

@Check.Info(
        id = "unsupported-handler",
        severity = Severity.ERROR,
        title = "The event does not take this type of handler",
        explanation = """
        Prompt and agent handlers work on some events only, and SessionStart and Setup take no HTTP handlers. Use a \
        command.""")
public final class UnsupportedHandler implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        Handler handler = hook.handler();
        if (!hook.spec().takes(handler.type())) {
            context.report(
                    hook.at("type"),
                    "This handler never does its job: " + hook.spec().name() + " takes no " + Words.id(handler.type())
                            + " handlers. Use a command.");
        }
    }
}
