package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Prints;

@Check.Info(
        id = "worktree-not-created",
        severity = Severity.WARNING,
        title = "A WorktreeCreate handler creates nothing",
        explanation = """
        A handler of this event takes the place of git, and must print the path of the worktree that it made. One \
        that only logs makes every creation fail.""")
public final class WorktreeNotCreated implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (hook.spec().name().equals("WorktreeCreate")
                && !hook.scripts().isEmpty()
                && !hook.refuses()
                && hook.facts().all(Prints.class).stream().noneMatch(WorktreeNotCreated::mayBePath)) {
            context.report(
                    hook.at("command"),
                    "No worktree can be created: a WorktreeCreate handler takes the place of git, and this one prints no path.");
        }
    }

    private static boolean mayBePath(Prints print) {
        return Printed.isStdout(print)
                && !(print.output() instanceof Output.PrintedObject reply
                        && !reply.open()
                        && !reply.specific().has("worktreePath"));
    }
}
