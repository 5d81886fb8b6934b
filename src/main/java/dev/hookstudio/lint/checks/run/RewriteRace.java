package dev.hookstudio.lint.checks.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import java.util.Optional;

@Check.Info(
        id = "rewrite-race",
        severity = Severity.WARNING,
        title = "Two handlers rewrite one input",
        explanation = """
        Handlers run in parallel, and the `updatedInput` that finishes last counts. Make both changes in one \
        handler.""")
public final class RewriteRace implements Check {
    @Override
    public Optional<String> matchRun(FinishedRun run) {
        JsonNode input = run.reply().updatedInput();
        if (input == null) {
            return Optional.empty();
        }
        return run.trace().runs().stream()
                .filter(other -> other.reply() != null
                        && other.reply().updatedInput() != null
                        && !other.reply().updatedInput().equals(input))
                .findFirst()
                .map(other -> "Which input the tool gets is left to chance: "
                        + other.handler().title() + " rewrites it too, and the one that finishes last counts.");
    }
}
