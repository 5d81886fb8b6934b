package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Prints;

@Check.Info(
        id = "async-cannot-block",
        severity = Severity.WARNING,
        title = "A background handler cannot block",
        explanation = """
        With `async`, `asyncRewake` or a first line of `{"async": true}`, the action goes ahead while the handler \
        runs. A guard must run in the foreground.""")
public final class AsyncCannotBlock implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (hook.handler().isAsync()) {
            background(hook, context);
            return;
        }
        hook.all(Prints.class)
                .filter(print -> print.fact().output() instanceof Output.PrintedObject reply
                        && reply.value().path("async").booleanValue()
                        && hook.spec().canBlock()
                        && hook.refuses())
                .forEach(print -> context.report(
                        hook.at(print),
                        "This guard blocks nothing: a first line of {\"async\": true} sends it to the background."));
    }

    private static void background(Hook hook, CheckContext context) {
        Handler handler = hook.handler();
        boolean rewakes = handler.flag("asyncRewake");
        // asyncRewake is meant to report later, which is too late only for a guard.
        if (hook.spec().canBlock()
                && (hook.refuses() || handler.text("onFailure").equals("block"))
                && (!rewakes
                        || hook.spec().has(EventSpec.Trait.GUARD)
                        || hook.spec().has(EventSpec.Trait.DROPS_PROMPT))) {
            String field = rewakes ? "asyncRewake" : "async";
            context.report(
                            hook.at(field),
                            "This guard blocks nothing: with \"" + field + "\" the action goes ahead while it runs.")
                    .edit(
                            "Run it in the foreground",
                            "The handler's refusals start to block, and Claude waits for it.",
                            false,
                            hook.remove("async").andThen(hook.remove("asyncRewake"))::apply);
        }
    }
}
