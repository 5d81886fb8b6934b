package dev.hookstudio.lint.checks.run;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.model.Decision;
import java.util.Map;
import java.util.Optional;

@Check.Info(
        id = "rewrite-drops-fields",
        severity = Severity.WARNING,
        title = "A rewrite loses part of the input",
        explanation = """
        `updatedInput` replaces the tool's whole input. Begin with a copy of `tool_input`, and change only what \
        you mean to.""")
public final class RewriteDropsFields implements Check {
    @Override
    public Optional<String> matchRun(FinishedRun run) {
        JsonNode rewritten = run.reply().updatedInput();
        if (rewritten == null || run.reply().decision() == Decision.BLOCK) {
            return Optional.empty();
        }
        // Bash's description is only a label.
        String lost = run.trace()
                .event()
                .toolInput()
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(field -> !rewritten.has(field)
                        && !(field.equals("description")
                                && run.trace().event().tool().equals("Bash")))
                .collect(joining(", "));
        return lost.isEmpty()
                ? Optional.empty()
                : Optional.of("The tool does not get " + lost
                        + ": updatedInput replaces the whole input. Begin with a copy of tool_input.");
    }
}
