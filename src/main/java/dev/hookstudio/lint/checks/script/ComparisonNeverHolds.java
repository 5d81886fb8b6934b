package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.BuiltInTools;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.Compares;
import java.util.List;
import java.util.Optional;

@Check.Info(
        id = "comparison-never-holds",
        severity = Severity.WARNING,
        title = "A test misses what it looks for",
        explanation = """
        `tool_name` is case-sensitive, and is `Agent` even where the matcher says `Task`. A regex that is compared \
        as plain text matches only itself.""")
public final class ComparisonNeverHolds implements Check {
    private static final String COMMAND = "tool_input.command";

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        List<String> tools = hook.facts().all(Compares.class).stream()
                .filter(ComparisonNeverHolds::namesTool)
                .map(Compares::text)
                .toList();
        hook.all(Compares.class).forEach(located -> {
            Compares test = located.fact();
            if (namesTool(test)) {
                sentAs(test.text())
                        .filter(name -> !tools.contains(name))
                        .ifPresent(name -> context.report(
                                hook.at(located),
                                "tool_name is never \"" + test.text() + "\": Claude Code sends \"" + name + "\"."));
            } else if (!test.whole() && test.path().equals(COMMAND) && isRegex(test.text())) {
                context.report(
                        hook.at(located),
                        "The commands that \"" + test.text()
                                + "\" describes are missed: it is looked for as plain text, not as a regex.");
            }
        });
    }

    private static boolean namesTool(Compares test) {
        return test.whole() && test.path().equals("tool_name");
    }

    /** The name that a tool has in the event, if it is written otherwise. */
    private static Optional<String> sentAs(String written) {
        return written.equals("Task")
                ? Optional.of("Agent")
                : BuiltInTools.NAMES.stream()
                        .filter(tool -> tool.equalsIgnoreCase(written) && !tool.equals(written))
                        .findFirst();
    }

    /** After a slash or a space, ".*" is a shell's pattern for hidden files. */
    private static boolean isRegex(String text) {
        return text.matches("(?s).*(\\w\\.\\*.|\\\\s[+*]).*");
    }
}
