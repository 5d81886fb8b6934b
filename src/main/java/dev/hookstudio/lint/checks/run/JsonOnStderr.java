package dev.hookstudio.lint.checks.run;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.ScriptReply;
import dev.hookstudio.script.ScriptFacts;
import java.util.Optional;
import java.util.stream.Stream;

@Check.Info(
        id = "json-on-stderr",
        severity = Severity.ERROR,
        title = "The reply went to stderr",
        explanation = "Claude Code reads JSON from stdout only.")
public final class JsonOnStderr implements Check {
    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        ScriptReply.onStderr(script)
                .filter(reply -> reply.precedesExit2(hook))
                .forEach(
                        reply -> context.report(
                                Stream.of("ask", "approve", "allow").anyMatch(reply.object()::says)
                                        ? Severity.WARNING
                                        : Severity.HINT,
                                hook.at(reply.print()),
                                "Exit 2 decides, whatever this reply says: JSON on stderr is passed on as plain text. Print it to stdout and exit 0."));
    }

    @Override
    public Optional<String> matchRun(FinishedRun run) {
        return run.ifOutput(
                FinishedRun.OutputFault.JSON_ON_STDERR,
                "The reply does not count: it went to stderr, and Claude Code reads JSON from stdout only.");
    }
}
