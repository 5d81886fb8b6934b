package dev.hookstudio.report;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Severity;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Groups errors and warnings by the event whose handler they are about. */
public final class EventProblems {
    private EventProblems() {}

    public static Map<String, List<Finding>> of(List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.severity() != Severity.HINT && finding.handler() != null)
                .collect(Collectors.groupingBy(
                        finding -> requireNonNull(finding.handler()).firesOn()));
    }
}
