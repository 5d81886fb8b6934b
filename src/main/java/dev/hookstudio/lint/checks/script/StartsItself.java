package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.script.ScriptFact.Runs;
import java.util.List;
import java.util.Map;

@Check.Info(
        id = "starts-itself",
        severity = Severity.WARNING,
        title = "A hook starts Claude Code, which runs the hook",
        explanation = """
        `claude -p` loads the same hooks and fires the same event. Set a variable for the inner session, and exit \
        when it is set.""")
public final class StartsItself implements Check {
    /** The events that every headless session fires, with the value that their matchers see then. */
    private static final Map<String, String> HEADLESS =
            Map.of("SessionStart", "startup", "UserPromptSubmit", "", "Stop", "", "SessionEnd", "other");

    private static final List<String> WITHOUT_HOOKS =
            List.of("--bare", "--safe-mode", "--setting-sources", "--settings");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        hook.all(Runs.class)
                .filter(run -> firesAgain(hook, run.fact()))
                .forEach(run -> context.report(
                        hook.at(run),
                        "Each run starts another: the Claude Code that starts here loads the same hooks, and fires "
                                + hook.spec().name() + " again. Set a variable for it, and exit when that is set."));
    }

    private static boolean firesAgain(Hook hook, Runs run) {
        String value = HEADLESS.get(hook.spec().name());
        return value != null
                && run.reach().isUsual()
                && run.words().stream().limit(3).anyMatch(word -> word.text().equals("claude"))
                && (run.has("-p") || run.has("--print"))
                && WITHOUT_HOOKS.stream().noneMatch(hook::mentions)
                && (value.isEmpty() || hook.matcher().test(value).hit());
    }
}
