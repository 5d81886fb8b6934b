package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.script.ScriptFact.StartsScript;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Span;

@Check.Info(
        id = "script-crlf",
        severity = Severity.ERROR,
        title = "The script has Windows line ends",
        explanation = """
        A carriage return becomes part of the `#!` line and of every shell command. Save the script with LF line \
        ends.""")
public final class ScriptCrlf implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        // Outside shell scripts, only the #! line is harmed.
        ScriptCall.of(hook, context.view()).stream()
                .filter(started -> started.isDirect(context.view()))
                .flatMap(started -> started.nonShellCode(hook))
                .filter(script -> script.text().startsWith("#!")
                        && script.text().indexOf('\r') < script.text().indexOf('\n'))
                .forEach(script -> lineEnds(hook, script, context));
        hook.scripts().stream()
                .filter(script -> script.file() != null && script.language() == ScriptLanguage.BASH)
                .forEach(script -> lineEnds(hook, script, context));
    }

    private static void lineEnds(Hook hook, ScriptFacts script, CheckContext context) {
        String text = script.text();
        int cr = text.indexOf("\r\n");
        if (cr >= 0) {
            Site site = hook.at(script, new Span(cr, cr + 1));
            boolean direct = text.startsWith("#!")
                    && hook.facts().all(StartsScript.class).stream()
                            .anyMatch(call ->
                                    call.interpreter().isEmpty() && site.file().equals(call.file()));
            context.report(
                            site,
                            "The script does not run as written: its lines end in CRLF, and the carriage return becomes part of "
                                    + (direct ? "the interpreter's name." : "each command."))
                    .fix("Use LF line ends", Messages.SCRIPT_STARTS, true, site.rewrite(text.replace("\r\n", "\n")));
        }
    }
}
