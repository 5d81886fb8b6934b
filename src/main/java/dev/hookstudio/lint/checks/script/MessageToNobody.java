package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact.ComputesExit;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.Prints;
import java.util.List;
import java.util.regex.Pattern;

@Check.Info(
        id = "message-to-nobody",
        severity = Severity.HINT,
        title = "Advice goes where Claude does not look",
        explanation = """
        On tool and stop events, plain stdout is not added to the conversation, and after exit 0 stderr is not on any \
        event. Reply with `additionalContext`, or with `systemMessage` for the user.""")
public final class MessageToNobody implements Check {
    private static final Pattern ADVICE = Pattern.compile(
            "(?i)\\b(?:remind\\w*|remember|please|must|should(?! pass| work)|consider|warn(?:ing)?|don't|do not|make sure|instead|needs? to|forg[eo]t|too (?:long|large|big|many))\\b|⚠"
                    + "|(?:^\\W*|[:,.;] )(?:add|run|use|fix|update|remove|review|prefer|avoid|ensure|replace|split|commit|tip:|hint:|note:) ");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        EventSpec spec = hook.spec();
        if (hook.handler().isAsync()
                || !(spec.isAboutTool()
                        || spec.has(EventSpec.Trait.KEEPS_WORKING)
                        || spec.has(EventSpec.Trait.STDOUT_IS_CONTEXT))) {
            return;
        }
        hook.all(Prints.class)
                .filter(print -> Printed.says(List.of(print.fact()), ADVICE) && isUnheard(hook, print))
                .findFirst()
                .ifPresent(print -> context.report(
                        hook.at(print),
                        (Printed.isStdout(print.fact())
                                        ? "Claude does not see this: on " + spec.name()
                                                + ", plain stdout is not added to the conversation."
                                        : "Nobody sees this: after exit 0, stderr goes neither to Claude nor to the user.")
                                + " Reply with additionalContext, or with systemMessage for the user."));
    }

    private static boolean isUnheard(Hook hook, LocatedFact<Prints> located) {
        Prints print = located.fact();
        List<Exits> failures = hook.facts().all(Exits.class).stream()
                .filter(exit -> exit.code() != 0)
                .toList();
        if (failures.stream().anyMatch(exit -> exit.printedInBranch().contains(print))) {
            return false;
        }
        if (Printed.isStdout(print)) {
            return !hook.spec().has(EventSpec.Trait.STDOUT_IS_CONTEXT);
        }
        // A note on stderr about a missing tool is meant for the debug log. An exit code that is worked out may be 2.
        return print.reach() != Reachability.ON_ERROR
                && hook.facts().all(ComputesExit.class).isEmpty()
                && failures.stream()
                        .noneMatch(exit -> exit.reach() != Reachability.ON_INPUT
                                && exit.printedBefore().contains(print));
    }
}
