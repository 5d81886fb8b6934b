package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.OpensTerminal;

@Check.Info(id = "no-terminal", severity = Severity.WARNING, title = "A handler opens the terminal", explanation = """
        Handlers have no controlling terminal, so `/dev/tty` cannot be opened. Reply with `systemMessage` or \
        `terminalSequence`.""")
public final class NoTerminal implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        hook.all(OpensTerminal.class)
                .findFirst()
                .ifPresent(
                        open -> context.report(
                                open.fact().reach().isUsual() || hook.refuses() ? Severity.WARNING : Severity.HINT,
                                hook.at(open),
                                "This reaches nobody: a handler has no terminal, so /dev/tty cannot be opened. Reply with systemMessage, or with terminalSequence for a bell."));
    }
}
