package dev.hookstudio.lint.checks.run;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import java.util.Optional;

@Check.Info(
        id = "several-objects",
        severity = Severity.ERROR,
        title = "The handler printed more than one object",
        explanation = """
        Stdout must be one JSON object. Two are an error, and neither counts. Exit after printing the first.""")
public final class SeveralObjects implements Check {
    @Override
    public Optional<String> matchRun(FinishedRun run) {
        return run.ifOutput(
                FinishedRun.OutputFault.SEVERAL_OBJECTS,
                "No reply counts: the handler printed more than one JSON object. Exit after the first.");
    }
}
