package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.script.ScriptFact.SplitsVariable;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.util.Set;

@Check.Info(
        id = "unquoted-placeholder",
        severity = Severity.WARNING,
        fixesInPlace = true,
        title = "A folder variable is not quoted",
        explanation = """
        The shell splits an unquoted `$CLAUDE_PROJECT_DIR` at spaces, so the handler breaks in any folder whose path \
        has one.""")
public final class UnquotedPlaceholder implements Check {
    private static final Set<String> FOLDERS = Set.of("CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        hook.all(SplitsVariable.class)
                .filter(split -> FOLDERS.contains(split.fact().name()))
                .forEach(split -> unquoted(hook, split, context));
    }

    private static void unquoted(Hook hook, LocatedFact<SplitsVariable> split, CheckContext context) {
        Span span = split.fact().span();
        String failure = hook.facts().started().stream()
                .filter(script -> split.isInCommand()
                        && script.span().start() <= span.start()
                        && span.end() <= script.span().end())
                .findFirst()
                .map(hook::failureWithout)
                .orElseGet(hook::failure);
        boolean exact = split.written().startsWith("$");
        PendingFinding finding = context.report(
                hook.at(split),
                failure
                        + " in a folder whose path has a space: "
                        + (exact ? split.written() : "$" + split.fact().name()) + " is not in double quotes.");
        if (exact && !split.isInQuotedCode()) {
            hook.offerFix(
                    finding,
                    split.script(),
                    TextEdit.replace(span, '"' + split.written() + '"'),
                    "Put it in double quotes",
                    "It works in a folder whose path has a space, and may block there.",
                    true);
        }
    }
}
