package dev.hookstudio.lint.checks.run;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import java.util.Optional;

@Check.Info(
        id = "accidental-block",
        severity = Severity.ERROR,
        title = "A broken handler blocked the action",
        explanation = """
        Python exits 2 when its script is missing, and so does a shell on a syntax error. Claude Code takes that for \
        a refusal.""")
public final class AccidentalBlock implements Check {
    @Override
    public Optional<String> matchRun(FinishedRun run) {
        return run.blockedCleanly() && run.interpreterFailed()
                ? Optional.of("The action was blocked by accident: the script did not run" + run.lastError()
                        + ", and its interpreter exited 2.")
                : Optional.empty();
    }
}
