package dev.hookstudio.lint.checks.run;

import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.FinishedRun;
import dev.hookstudio.text.FileNames;
import java.util.Optional;

@Check.Info(id = "write-race", severity = Severity.WARNING, title = "Two handlers write one file", explanation = """
        Handlers run in parallel, so of two that rewrite the edited file one may lose its work. Run both steps in \
        one handler.""")
public final class WriteRace implements Check {
    @Override
    public Optional<String> matchRun(FinishedRun run) {
        return run.trace()
                .event()
                .toolPath()
                .filter(file -> writes(run.handlerRun(), file))
                .flatMap(file -> run.trace().runs().stream()
                        .filter(other -> !other.handler()
                                        .hasSamePosition(run.handlerRun().handler())
                                && writes(other, file))
                        .findFirst()
                        .map(other -> "A change to " + FileNames.baseName(file) + " may be lost: "
                                + other.handler().title()
                                + " writes it at the same time. Run both steps in one handler."));
    }

    private static boolean writes(HandlerRun run, String file) {
        return Optional.ofNullable(run.execution())
                .map(execution -> execution.evidence().footprint())
                .filter(footprint -> footprint.written().contains(file))
                .isPresent();
    }
}
