package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.Runs;

@Check.Info(id = "npx-on-every-call", severity = Severity.HINT, title = "npx runs on every call", explanation = """
        `npx` looks for its package each time, and Claude waits. Install the package and start it from \
        `node_modules/.bin`.""")
public final class NpxOnEveryCall implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (hook.spec().isAboutTool()
                && !hook.handler().isAsync()
                && hook.handler().text("if").isEmpty()) {
            hook.inCommand(Runs.class)
                    .filter(run -> run.fact().reach().isUsual()
                            && run.fact().words().get(0).text().equals("npx"))
                    .forEach(
                            run -> context.report(
                                    hook.at(run),
                                    "Every matching call waits for npx to find its package. Install it, and start it from node_modules/.bin."));
        }
    }
}
