package dev.hookstudio.lint.checks.script;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LocatedFact;
import dev.hookstudio.lint.checks.Printed;
import dev.hookstudio.lint.checks.ScriptReply;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.script.ScriptFact.Exits;
import dev.hookstudio.script.ScriptFact.Prints;
import dev.hookstudio.script.ScriptFacts;
import java.util.regex.Pattern;

@Check.Info(
        id = "cannot-block",
        severity = Severity.WARNING,
        title = "This does not stop the action",
        explanation = """
        On PermissionRequest only a reply with `decision.behavior` refuses; exit 2 does nothing. On PreToolUse, \
        `continue: false` ends the turn after the tool has run.""")
public final class CannotBlock implements Check {
    private static final Pattern CLAIMS_BLOCK = Pattern.compile("(?i)^\\W*(?:\\w+ ){0,2}(?:blocked|denied|refused)\\b");

    @Override
    public void matchHook(Hook hook, CheckContext context) {
        if (!hook.handler().isAsync()) {
            hook.all(Exits.class)
                    .filter(exit -> exit.fact().code() == 2
                            && !Printed.refuses(exit.fact().printedInBranch()))
                    .forEach(exit -> refusal(hook, exit, context));
        }
    }

    @Override
    public void matchScript(Hook hook, ScriptFacts script, CheckContext context) {
        ScriptReply.deciding(hook, script)
                .filter(reply -> context.eventsOf(hook, script).stream()
                                .allMatch(event -> event.name().equals("PostToolUse"))
                        && reply.object().says("block")
                        && CLAIMS_BLOCK
                                .matcher(reply.object().value().path("reason").asText())
                                .find())
                .forEach(
                        reply -> context.report(
                                Severity.HINT,
                                hook.at(reply.print()),
                                "The tool has already run: on PostToolUse, a block only tells Claude. To stop the call, guard PreToolUse."));
        ScriptReply.deciding(hook, script)
                .filter(reply -> hook.spec().name().equals("PreToolUse")
                        && reply.object().value().path("continue").equals(BooleanNode.FALSE)
                        && !hook.refuses())
                .forEach(
                        reply -> context.report(
                                hook.at(reply.print()),
                                "The tool still runs: continue: false ends the turn only after the call. Deny it with permissionDecision."));
    }

    private static void refusal(Hook hook, LocatedFact<Exits> exit, CheckContext context) {
        EventSpec spec = hook.spec();
        if (spec.canBlock()
                && spec.block() == EventSpec.BlockEffect.NOTHING
                && !Printed.refuses(hook.facts().all(Prints.class))) {
            context.report(
                    hook.at(exit),
                    "The request is not refused: exit 2 does nothing on " + spec.name()
                            + ". Reply with decision.behavior \"deny\", or guard PreToolUse.");
        } else if (spec.name().equals("PostToolUse") && Printed.says(exit.fact().printedInBranch(), CLAIMS_BLOCK)) {
            context.report(
                    Severity.HINT,
                    hook.at(exit),
                    "The tool has already run: on PostToolUse, exit 2 only tells Claude. To stop the call, guard PreToolUse.");
        }
    }
}
