package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.script.ScriptFact.SplitsField;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.TextEdit;

@Check.Info(
        id = "path-is-split",
        severity = Severity.WARNING,
        title = "The file's path is split at spaces",
        explanation = """
        `xargs` and the shell split an unquoted path at spaces, so a formatter misses `my notes.md`. Put the path \
        in double quotes, or pass it as one argument without a shell.""")
public final class PathIsSplit implements Check {
    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        for (SplitsField split : script.all(SplitsField.class)) {
            if (split.path().matches("tool_input\\.(file|notebook)_path|tool_response\\.filePath")) {
                var located = new LocatedFact<>(script, split);
                String written = located.written();
                boolean xargs = written.equals("xargs");
                PendingFinding finding = context.report(
                        hook.at(located),
                        "A file whose path has a space is missed: " + (xargs ? "xargs" : "the shell")
                                + " splits the path into several arguments.");
                if (located.isInShell() && !located.isInQuotedCode() && (xargs || written.startsWith("$"))) {
                    hook.offerFix(
                            finding,
                            script,
                            TextEdit.replace(
                                    split.span(), xargs ? "tr \"\\n\" \"\\0\" | xargs -0" : '"' + written + '"'),
                            "Pass the path as one argument",
                            "The command also gets files whose path has a space.",
                            true);
                }
            }
        }
    }
}
