package dev.hookstudio.lint.checks;

import dev.hookstudio.config.Configuration;
import dev.hookstudio.config.FileView;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.ScriptFacts;
import java.util.List;

/** What one check can read, and where it reports. */
public record CheckContext(Check check, LintedProject project, Findings findings) {
    public PendingFinding report(Site site, String message) {
        return report(check.info().severity(), site, message);
    }

    public PendingFinding report(Severity severity, Site site, String message) {
        return findings.add(check, severity, site, message);
    }

    public Configuration config() {
        return project.config();
    }

    public FileView view() {
        return config().view();
    }

    public Places places() {
        return config().places();
    }

    /** The events that some code is written for: a script may serve several. */
    public List<EventSpec> eventsOf(Hook hook, ScriptFacts script) {
        return project.reader().eventsOf(hook, script);
    }
}
