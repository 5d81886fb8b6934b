package dev.hookstudio.lint;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.checks.Check.CheckContext;
import dev.hookstudio.lint.checks.Findings;
import dev.hookstudio.lint.checks.Hook;
import dev.hookstudio.lint.checks.LintedProject;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.fix.JsonRepair;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Source;
import dev.hookstudio.script.ScriptFacts;
import dev.hookstudio.system.SearchPath;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds faults by reading the layers and their scripts. It runs nothing. */
public final class Linter {
    /** The findings, with those that the project ignores in a list of their own. */
    public record Report(
            List<Finding> findings, List<Finding> ignored, Map<Path, Map<Pointer, List<Finding>>> byHandler) {
        public Report(List<Finding> findings, List<Finding> ignored) {
            this(
                    findings,
                    ignored,
                    findings.stream()
                            .filter(finding -> finding.handler() != null)
                            .collect(Collectors.groupingBy(
                                    finding -> requireNonNull(finding.handler())
                                            .source()
                                            .file(),
                                    Collectors.groupingBy(finding ->
                                            requireNonNull(finding.handler()).pointer()))));
        }

        public List<Finding> on(Handler handler) {
            return byHandler.getOrDefault(handler.source().file(), Map.of()).getOrDefault(handler.pointer(), List.of());
        }

        public long count(Severity severity) {
            return findings.stream()
                    .filter(finding -> finding.severity() == severity)
                    .count();
        }
    }

    private final List<Path> searchPath;

    /** The search path is where programs are looked for. If it is empty, none is reported missing. */
    public Linter(List<Path> searchPath) {
        this.searchPath = List.copyOf(searchPath);
    }

    /** Looks for programs on the studio's own PATH. */
    public static Linter ofThisSystem() {
        return new Linter(SearchPath.current().folders());
    }

    public Report lint(Configuration config) {
        var project = LintedProject.read(config, searchPath);
        var findings = new Findings(config);
        List<CheckContext> contexts = Checks.ALL.stream()
                .map(check -> new CheckContext(check, project, findings))
                .toList();
        for (HookFile written : config.files()) {
            if (isInUse(written.source(), config)) {
                HookFile file = JsonRepair.readable(written);
                Document document = file.document();
                for (CheckContext context : contexts) {
                    context.check().matchFile(written, context);
                    if (document != null) {
                        context.check().matchDocument(file, document, context);
                    }
                }
            }
        }
        for (PermissionRule rule : config.effective().permissions().rules()) {
            Site site = Site.of(config.file(rule.source().file()).orElseThrow(), rule.span());
            contexts.stream()
                    .takeWhile(context -> rule.isActive() && !findings.hasAny(site))
                    .forEach(context -> context.check().matchRule(rule, site, context));
        }
        for (Hook hook : project.hooks()) {
            if (isInUse(hook.handler().source(), config)) {
                contexts.forEach(context -> context.check().matchHook(hook, context));
                for (ScriptFacts script : hook.scripts()) {
                    contexts.forEach(context -> context.check().matchScript(hook, script, context));
                }
            }
        }
        contexts.forEach(context -> context.check().matchProject(context));
        return report(findings, config);
    }

    /** Plugins that are installed but not enabled are not checked. */
    private static boolean isInUse(Source source, Configuration config) {
        Source.Plugin plugin = source.plugin();
        return plugin == null || config.switches().isEnabled(plugin);
    }

    private static Report report(Findings findings, Configuration config) {
        try {
            Predicate<Finding> ignored = Ignores.read(config.view())::covers;
            List<Finding> all = findings.all();
            return new Report(
                    all.stream().filter(ignored.negate()).toList(),
                    all.stream().filter(ignored).toList());
        } catch (InputException e) {
            findings.add(
                    Checks.named("unreadable-file"),
                    Severity.WARNING,
                    Site.top(Ignores.file(config.places())),
                    "No finding is ignored: " + e.getMessage() + ".");
            return new Report(findings.all(), List.of());
        }
    }
}
