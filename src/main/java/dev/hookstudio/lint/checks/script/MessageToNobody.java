package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.Prints;
import java.util.List;
import java.util.regex.Pattern;

@Check.Info(
        id = "message-to-nobody",
        severity = Severity.HINT,
        title = "Advice goes where Claude does not look",
        explanation = """
        On tool and stop events, plain stdout is not added to the conversation. Reply with `additionalContext`, or \
        with `systemMessage` for the user.""")
public final class MessageToNobody implements Check {
    private static final Pattern ADVICE = Pattern.compile(
            "(?i)\\b(?:remind\\w*|remember|please|must|should|consider|warning|don't|do not|make sure)\\b");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        EventSpec spec = hook.spec();
        if (hook.handler().isAsync() || !(spec.isAboutTool() || spec.has(EventSpec.Trait.KEEPS_WORKING))) {
            return;
        }
        hook.all(Prints.class)
                .filter(print -> Printed.isStdout(print.fact()) && Printed.says(List.of(print.fact()), ADVICE))
                .filter(print -> hook.all(Exits.class)
                        .noneMatch(exit -> exit.fact().code() != 0
                                && exit.fact().printedInBranch().contains(print.fact())))
                .findFirst()
                .ifPresent(
                        print -> context.report(
                                hook.at(print),
                                "Claude does not see this: on " + spec.name()
                                        + ", plain stdout is not added to the conversation. Reply with additionalContext, or with systemMessage for the user."));
    }
}
