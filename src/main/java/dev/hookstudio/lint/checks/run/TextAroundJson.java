package dev.hookstudio.lint.checks.run;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import java.util.Optional;

@Check.Info(id = "text-around-json", severity = Severity.ERROR, title = "Other text hides the reply", explanation = """
        Stdout counts as JSON only if it starts with `{` and ends with `}`. A banner before or after it silently \
        loses the decision. Send other text to stderr.""")
public final class TextAroundJson implements Check {
    @Override
    public Optional<String> matchRun(FinishedRun run) {
        return run.ifOutput(
                FinishedRun.OutputFault.TEXT_AROUND_JSON,
                "The reply is read as plain text: stdout holds more than the JSON, or only a part of it. Send other text to stderr.");
    }
}
