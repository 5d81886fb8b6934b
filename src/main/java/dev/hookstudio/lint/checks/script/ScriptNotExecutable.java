package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.text.Span;
import java.nio.file.Path;

@Check.Info(
        id = "script-not-executable",
        severity = Severity.ERROR,
        title = "The script cannot be started",
        explanation = """
        A script that is started by its own path needs the executable bit and, unless it is a shell script, a `#!` \
        line.""")
public final class ScriptNotExecutable implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        for (ScriptCall started : ScriptCall.of(hook, context.view())) {
            if (!started.isDirect(context.view())) {
                continue;
            }
            Path file = started.file();
            if (!context.view().isExecutable(file)) {
                context.report(
                                hook.at(started.call()),
                                hook.failure() + ": " + context.places().show(file) + " is not executable.")
                        .fix(
                                "Make it executable",
                                Messages.SCRIPT_STARTS,
                                file.startsWith(context.places().project()),
                                step -> step.makeExecutable(file));
            }
            if (hook.handler().isExecForm()) {
                hook.scripts().stream()
                        .filter(script ->
                                file.equals(script.file()) && !script.text().startsWith("#!"))
                        .forEach(
                                script -> context.report(
                                        hook.at(script, Span.at(0)),
                                        hook.failure()
                                                + ": with \"args\" there is no shell, and a script without a #! line does not start."));
                continue;
            }
            started.nonShellCode(hook)
                    .filter(script -> !script.text().startsWith("#!"))
                    .forEach(
                            script -> context.report(
                                    hook.at(script, Span.at(0)),
                                    "The script is read as shell commands: its first bytes are not #!. Add such a line, or name the interpreter in the command."));
        }
    }
}
