package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.lint.checks.ScriptReply;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact;
import dev.hookstudio.script.ScriptFact.Compares;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFact.TestsStart;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

@Check.Info(
        id = "approves-whole-line",
        severity = Severity.WARNING,
        title = "An approval covers the rest of the line",
        explanation = """
        `allow` approves the whole command line. A handler that looks only at how it begins also approves whatever \
        follows `&&`, `;` or `|`. Print nothing for such lines, or write an allow rule, which Claude Code tests on \
        each command.""")
public final class ApprovesWholeLine implements Check {
    private static final String COMMAND = "tool_input.command";
    private static final String ADVICE = " Print nothing for a line with &, ;, | or $(, or write an allow rule.";

    /** An ampersand in a string or a pattern, or a parser of shell code. */
    private static final Pattern MINDS_SEPARATORS =
            Pattern.compile("[\"'\\\\\\[;|(/]&|&[\\]\"'|;]|shlex|bashlex|shfmt|shell-quote");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        if (!hook.spec().name().matches("PreToolUse|PermissionRequest")
                || hook.facts().scripts().stream()
                        .anyMatch(code -> MINDS_SEPARATORS.matcher(code.text()).find())) {
            return;
        }
        String condition = hook.handler().text("if");
        for (ScriptReply reply : ScriptReply.deciding(hook, script)
                .filter(one -> one.object().allows())
                .toList()) {
            Reachability reach = reply.print().fact().reach();
            if (reach == Reachability.ALWAYS && condition.matches("Bash\\((?!\\*\\)).*")) {
                context.report(
                        hook.at(reply.print()),
                        "Whatever is joined to the command runs without the user being asked: " + condition
                                + " needs to match only one command of the line." + ADVICE);
            } else if (!reach.isUsual() && reach != Reachability.ON_ERROR) {
                lastTestBefore(reply.print().fact().span(), script)
                        .filter(TestsStart::anyRest)
                        .ifPresent(test -> context.report(
                                hook.at(script, test.span()),
                                "\"" + test.start().strip()
                                        + " && anything\" runs without the user being asked: the handler approves the whole line by how it begins."
                                        + ADVICE));
            }
        }
    }

    /** Empty if a later test looks at all of the command, or the test led to a refusal. */
    private static Optional<TestsStart> lastTestBefore(Span approval, ScriptFacts script) {
        return script.facts().stream()
                .filter(fact -> fact.span().start() < approval.start() && bearsOnCommand(fact))
                .max(Comparator.comparingInt(fact -> fact.span().start()))
                .filter(TestsStart.class::isInstance)
                .map(TestsStart.class::cast);
    }

    private static boolean bearsOnCommand(ScriptFact fact) {
        return (fact instanceof TestsStart start && start.path().equals(COMMAND))
                || (fact instanceof Compares test && test.path().equals(COMMAND))
                || (fact instanceof Exits exit && exit.code() == 2)
                || (fact instanceof Prints print && Printed.refuses(List.of(print)));
    }
}
