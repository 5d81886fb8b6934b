package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.BreaksSyntax;
import dev.hookstudio.script.ScriptLanguage;
import dev.hookstudio.text.Words;

@Check.Info(id = "script-syntax", severity = Severity.ERROR, title = "A script does not parse", explanation = """
        The interpreter stops at the error. A shell then exits 2, which blocks; Python and Node exit 1, which lets \
        everything through.""")
public final class ScriptSyntax implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        hook.all(BreaksSyntax.class)
                .filter(broken -> !broken.isInShell() || !broken.script().text().contains("\r\n"))
                // A stray quote in inline code breaks the command around it too.
                .filter(broken -> broken.script().all(BreaksSyntax.class).get(0).equals(broken.fact()))
                .forEach(broken -> context.report(
                        // The grammar of TypeScript lags behind the language.
                        broken.fact().language() == ScriptLanguage.TYPESCRIPT ? Severity.WARNING : Severity.ERROR,
                        hook.at(broken),
                        "The script fails before it has done its work: from here on it is not valid "
                                + Words.id(broken.fact().language()) + "."));
    }
}
