package dev.hookstudio.lint.checks.run;

import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.PrintEdits;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.Output;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.Prints;
import java.util.Optional;

@Check.Info(
        id = "denial-without-reason",
        severity = Severity.WARNING,
        title = "A denial gives no reason",
        explanation = """
        Without a reason, nobody can tell what to do instead. Write it to stderr before exit 2, or put it in the \
        reply.""")
public final class DenialWithoutReason implements Check {
    @Override
    public void matchHook(Hook hook, CheckContext context) {
        EventSpec spec = hook.spec();
        if (hook.handler().isAsync()) {
            return;
        }
        if (spec.block() == EventSpec.BlockEffect.STOPS) {
            hook.all(Exits.class)
                    .filter(exit -> exit.fact().code() == 2 && PrintEdits.explainsOnStdout(exit.fact()))
                    .forEach(exit -> onStdout(hook, exit, context));
        }
        if (spec.name().equals("PreToolUse")) {
            hook.all(Prints.class)
                    .filter(print -> Printed.isStdout(print.fact())
                            && print.fact().output() instanceof Output.PrintedObject reply
                            && explainsToUser(reply))
                    .forEach(
                            print -> context.report(
                                    hook.at(print),
                                    "Claude is not told why: systemMessage goes to the user only. Put the reason in permissionDecisionReason."));
        }
    }

    @Override
    public Optional<String> matchRun(FinishedRun run) {
        Reply reply = run.reply();
        return run.blockedCleanly()
                        && !run.interpreterFailed()
                        && reply.reason().isBlank()
                        && reply.context().isEmpty()
                        && reply.toUser().isEmpty()
                ? Optional.of(
                        "Nobody learns why the action was blocked: the handler gave no reason. Write one to stderr, or into the reply.")
                : Optional.empty();
    }

    private static void onStdout(Hook hook, LocatedFact<Exits> exit, CheckContext context) {
        PendingFinding finding = context.report(
                hook.at(exit),
                "The block comes without its reason: after exit 2 the reason is read from stderr, and this one goes to stdout.");
        PrintEdits.toStderr(exit)
                .ifPresent(edits -> hook.offerFix(
                        finding,
                        exit.script(),
                        PrintEdits.together(exit.script().text(), edits.stream()),
                        "Print the reason to stderr",
                        "",
                        true));
    }

    private static boolean explainsToUser(Output.PrintedObject reply) {
        return !reply.open()
                && reply.specific().path("permissionDecision").asText().equals("deny")
                && reply.value().has("systemMessage")
                && !reply.specific().has("permissionDecisionReason")
                && !reply.value().has("reason");
    }
}
