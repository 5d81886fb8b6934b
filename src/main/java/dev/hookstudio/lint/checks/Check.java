package dev.hookstudio.lint.checks;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Places;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.text.Document;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Optional;

/**
 * One kind of fault. A check has an {@link Info}, keeps no state, and overrides the match methods that it needs.
 * It also needs a line in the registry, {@code Checks}, and a faulty and a sound example for {@code ExamplesTest}.
 */
public interface Check {
    /** Describes a check. The window, SARIF and the manual all show these texts. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface Info {
        /** Never changes: users' scripts and lists of ignored findings hold it. */
        String id();

        /** The severity of its findings, unless it gives one another. */
        Severity severity();

        /** Whether each fix replaces one value and moves no other, so that many can be applied in one pass. */
        boolean fixesInPlace() default false;

        String title();

        /** A few sentences, with code between backticks. */
        String explanation();
    }

    /** What one check can read, and where it reports. */
    record CheckContext(Check check, LintedProject project, Findings findings) {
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

    /** Called for each file of each layer, as Claude Code reads it. It may not parse. */
    default void matchFile(HookFile file, CheckContext context) {}

    /** Called for each file that parses, if need be after its syntax errors are repaired. */
    default void matchDocument(HookFile file, Document document, CheckContext context) {}

    /** Called for each permission rule that is loaded, until a check reports it: a rule has one finding at most. */
    default void matchRule(PermissionRule rule, Site site, CheckContext context) {}

    /** Called for each handler. */
    default void matchHook(Hook hook, CheckContext context) {}

    /** Called for a handler's command, and for each of its scripts that the user can edit. */
    default void matchScript(Hook hook, ScriptFacts script, CheckContext context) {}

    /** Called once, for faults that involve several handlers or files. */
    default void matchProject(CheckContext context) {}

    /** Called for each run of a handler. Returns the message if the run shows the fault. */
    default Optional<String> matchRun(FinishedRun run) {
        return Optional.empty();
    }

    /** Whether to report a handler that matched in this many of its runs. */
    default boolean isFrequentEnough(long matches, long runs) {
        return true;
    }

    default Info info() {
        return getClass().getAnnotation(Info.class);
    }

    default String id() {
        return info().id();
    }
}
