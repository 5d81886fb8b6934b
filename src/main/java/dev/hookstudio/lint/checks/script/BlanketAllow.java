package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.ScriptReply;
import dev.hookstudio.match.IfRule;
import dev.hookstudio.model.Decision;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.util.Optional;

@Check.Info(
        id = "blanket-allow",
        severity = Severity.WARNING,
        title = "The handler approves everything else",
        explanation = """
        `allow` skips the user's permission prompt. A guard with no objection should print nothing and exit 0.""")
public final class BlanketAllow implements Check {
    /** Fewer approvals than this are too few to judge by. */
    private static final int MIN_CALLS = 10;

    private static final double NEARLY_ALL = 0.9;

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        if (hook.spec().name().matches("PreToolUse|PermissionRequest")
                && IfRule.parse(hook.handler().text("if"))
                        .filter(rule -> !rule.pattern().equals("*"))
                        .isEmpty()) {
            ScriptReply.deciding(hook, script)
                    .filter(reply -> reply.object().allows())
                    .forEach(reply -> reportApproval(hook, reply.print(), reply.object(), context));
        }
    }

    @Override
    public Optional<String> matchRun(FinishedRun run) {
        // Approving every call is reasonable behind an "if" filter, and for read-only tools.
        return run.handlerRun().decision() == Decision.ALLOW
                        && run.handlerRun().handler().text("if").isEmpty()
                        && !run.trace().event().tool().matches("|Read|Glob|Grep")
                ? Optional.of(
                        "Nearly every call runs without the user being asked: the handler answers allow. With no objection, print nothing and exit 0.")
                : Optional.empty();
    }

    @Override
    public boolean isFrequentEnough(long matches, long runs) {
        return runs >= MIN_CALLS && matches >= runs * NEARLY_ALL;
    }

    private static void reportApproval(
            Hook hook, LocatedFact<Prints> print, Output.PrintedObject reply, CheckContext context) {
        Reachability reach = print.fact().reach();
        boolean broad =
                hook.matcher().test("Bash").hit() && hook.handler().text("if").matches("|Bash.*");
        if (reach != Reachability.UNLESS_REFUSED && !(reach == Reachability.ALWAYS && broad)) {
            return;
        }
        PendingFinding finding = context.report(
                hook.at(print),
                "Every call that gets this far runs without the user being asked: allow skips the permission prompt. With no objection, print nothing and exit 0.");
        String text = print.script().text();
        Span span = print.fact().span();
        int end = text.indexOf('\n', span.end());
        var line = new Span(text.lastIndexOf('\n', span.start()) + 1, end < 0 ? text.length() : end + 1);
        if (!print.isInCommand()
                && !reply.specific().has("updatedInput")
                && line.of(text)
                        .matches(
                                "(?s)(?:echo '[^']*+'|print\\(json\\.dumps\\(\\{.*}\\)\\)|console\\.log\\(JSON\\.stringify\\(\\{.*}\\)\\);?)\\s*+")) {
            hook.offerFix(
                    finding,
                    print.script(),
                    TextEdit.replace(line, ""),
                    "Remove the approval",
                    "These calls go through the usual permission prompt again.",
                    false);
        }
    }
}
