package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.script.ScriptFact.Compares;
import dev.hookstudio.script.ScriptFact.TestsStart;
import dev.hookstudio.script.ScriptFacts;
import java.util.Set;
import java.util.regex.Pattern;

@Check.Info(
        id = "expects-relative-path",
        severity = Severity.WARNING,
        title = "A test expects a relative path",
        explanation = """
        `file_path` is always absolute, so a test for a path that begins with a folder's or a file's name never \
        holds. Match `*/name`, or first take the project's folder off.""")
public final class ExpectsRelativePath implements Check {
    private static final Set<String> ABSOLUTE = Set.of("tool_input.file_path", "tool_input.notebook_path");

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        for (TestsStart test : script.all(TestsStart.class)) {
            report(hook, new LocatedFact<>(script, test), test.path(), test.start(), context);
        }
        for (Compares test : script.all(Compares.class)) {
            // A word without a dot or a slash, such as "null", stands for no path.
            if (test.whole() && test.text().matches(".*[./].*")) {
                report(hook, new LocatedFact<>(script, test), test.path(), test.text(), context);
            }
        }
    }

    private static void report(Hook hook, LocatedFact<?> test, String field, String start, CheckContext context) {
        if (ABSOLUTE.contains(field) && isRelative(start) && !isAlsoTestedAnywhere(start, test.script())) {
            context.report(
                    hook.at(test),
                    "This test never holds: file_path is absolute, and so never begins with " + start + ". Match */"
                            + start + ", or first take the project's folder off.");
        }
    }

    /** Leaves out tests for an odd path, such as {@code ../}, a drive or a URL. */
    private static boolean isRelative(String start) {
        return start.matches("(?!http|null$)(?:\\./)?\\.?\\w[^:\\\\]+");
    }

    /** In {@code .env|*}{@code /.env} the first form is needless, and harmless. */
    private static boolean isAlsoTestedAnywhere(String start, ScriptFacts script) {
        String name = start.replaceFirst("^\\./", "");
        return script.all(Compares.class).stream()
                        .anyMatch(test -> !test.whole() && test.text().contains(name))
                || Pattern.compile("(?:[*\"'|}]/\\)?|\\*)[\"']?" + Pattern.quote(name) + "|\\*/?\"?/?\\$")
                        .matcher(script.text().replace("\\", ""))
                        .find();
    }
}
