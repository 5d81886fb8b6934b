package dev.hookstudio.lint.checks.run;

import dev.hookstudio.dispatch.Reply;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.model.Decision;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import java.util.Optional;

@Check.Info(
        id = "guard-failed",
        severity = Severity.WARNING,
        title = "A guard failed and let the call through",
        explanation = """
        A crash or a timeout is no decision. With `"onFailure": "block"` the action is blocked instead.""")
public final class GuardFailed implements Check {
    @Override
    public Optional<String> matchRun(FinishedRun run) {
        Reply reply = run.reply();
        Handler handler = run.handlerRun().handler();
        if (run.outputFault() != FinishedRun.OutputFault.NONE
                || !reply.failed()
                || reply.decision() == Decision.BLOCK
                || !run.spec().canBlock()
                || handler.isAsync()) {
            return Optional.empty();
        }
        String how = reply.result() == Reply.Result.TIMEOUT
                ? "timed out"
                : run.handlerRun().exitCode().map(code -> "exited " + code).orElse("failed");
        String remedy = run.spec().has(EventSpec.Trait.IGNORES_ON_FAILURE)
                        || handler.type().asksModel()
                ? ""
                : " To block on failure, set \"onFailure\": \"block\".";
        return Optional.of(
                "This handler stopped nothing: it " + how + run.lastError() + ", which is no decision." + remedy);
    }
}
