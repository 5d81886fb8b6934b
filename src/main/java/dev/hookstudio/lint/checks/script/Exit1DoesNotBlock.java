package dev.hookstudio.lint.checks.script;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.PrintEdits;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.Reachability;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.text.Span;
import dev.hookstudio.text.TextEdit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

@Check.Info(
        id = "exit-1-does-not-block",
        severity = Severity.WARNING,
        title = "Only exit 2 blocks",
        explanation = "Any other exit code is reported as the handler's error, and the action goes ahead.")
public final class Exit1DoesNotBlock implements Check {
    private static final Pattern REFUSING = Pattern.compile(
            "(?i)\\b(?:(?<!to )block(?:ed|ing)?|den(?:y|ied)|refus\\w+|forbid\\w*|prohibit\\w*|reject\\w*|disallow\\w*|not (?:allowed|permitted)|dangerous|protected|unsafe)\\b");
    /** A script that gives up because it cannot work, or that only warns, is right to exit 1. */
    private static final Pattern NO_REFUSAL = Pattern.compile(
            "(?i)\\b(?:usage|install\\w*|not found|invalid (?:json|input)|pars(?:e|ing)|connection|non-blocking|(?:could not|couldn't|cannot|unable to|failed to) (?:read|find|open|load|write|create))\\b|^\\W*warn");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (!hook.handler().isAsync()) {
            hook.all(Exits.class)
                    .filter(exit -> exit.fact().code() != 0
                            && exit.fact().code() != 2
                            && !Printed.refuses(exit.fact().printedInBranch()))
                    .forEach(exit -> failure(hook, exit, context));
        }
    }

    private static void failure(Hook hook, LocatedFact<Exits> located, CheckContext context) {
        EventSpec spec = hook.spec();
        Exits exit = located.fact();
        boolean saysRefusal = Printed.says(exit.printedInBranch(), REFUSING);
        if (hook.failsClosed()
                || spec.block() != EventSpec.BlockEffect.STOPS
                || Printed.says(exit.printedInBranch(), NO_REFUSAL)
                || (!saysRefusal && (hook.refuses() || exit.reach() == Reachability.ON_ERROR))) {
            return;
        }
        PendingFinding finding = context.report(
                saysRefusal
                                || exit.reach() == Reachability.ON_INPUT
                                || (located.isInCommand() && located.written().startsWith("exit"))
                        ? Severity.WARNING
                        : Severity.HINT,
                hook.at(located),
                "The action goes ahead: exit " + exit.code()
                        + " is reported as the handler's error. Only exit 2 blocks.");
        // Never certain: only the author knows whether this was meant to block.
        blocking(hook, located)
                .ifPresent(edit -> hook.offerFix(
                        finding, located.script(), edit, "Exit 2", "What reaches this line is now blocked.", false));
    }

    /** A block also needs its reason on stderr, and on Stop a way to let go. Empty unless it can have both. */
    private static Optional<TextEdit> blocking(Hook hook, LocatedFact<Exits> located) {
        Exits exit = located.fact();
        String text = located.script().text();
        Span digits = exit.digits();
        if (digits == null || !digits.of(text).equals(String.valueOf(exit.code()))) {
            return Optional.empty();
        }
        Optional<List<TextEdit>> reason =
                PrintEdits.explainsOnStdout(exit) ? PrintEdits.toStderr(located) : Optional.of(List.of());
        Optional<List<TextEdit>> release = StopLoop.mayLoop(hook)
                ? StopLoop.exitWhenActive(located.script()).map(List::of)
                : Optional.of(List.of());
        return reason.flatMap(toStderr -> release.map(letGo -> PrintEdits.together(
                text,
                Stream.of(List.of(TextEdit.replace(digits, "2")), toStderr, letGo)
                        .flatMap(List::stream))));
    }
}
