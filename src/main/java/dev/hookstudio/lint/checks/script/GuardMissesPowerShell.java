package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.ReadsField;

@Check.Info(
        id = "guard-misses-powershell",
        severity = Severity.HINT,
        title = "A guard on Bash misses PowerShell",
        explanation = """
        Where the PowerShell tool is on, Claude runs commands through it too. Match `Bash|PowerShell`.""")
public final class GuardMissesPowerShell implements Check {
    private static final String COMMAND = "tool_input.command";

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (guardsOnlyBash(hook)) {
            context.report(
                            hook.atMatcher(),
                            "Where the PowerShell tool is on, as on Windows, its commands pass this guard. Match Bash|PowerShell.")
                    .edit(
                            "Match Bash|PowerShell",
                            "The group's handlers also run for PowerShell, and may block there.",
                            false,
                            hook.setMatcher("Bash|PowerShell"));
        }
    }

    private static boolean guardsOnlyBash(Hook hook) {
        return hook.spec().name().equals("PreToolUse")
                && hook.handler().matcher().equals("Bash")
                && hook.handler().text("if").isEmpty()
                && hook.refuses()
                && hook.facts().all(ReadsField.class).stream()
                        .anyMatch(read -> read.path().equals(COMMAND));
    }
}
