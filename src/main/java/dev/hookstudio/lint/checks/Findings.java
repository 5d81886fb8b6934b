package dev.hookstudio.lint.checks;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.Span;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects what the checks find. */
public final class Findings {
    private record FindingKey(Check check, Path file, Span span, String message) {}

    private final Configuration config;
    private final Map<FindingKey, PendingFinding> pending = new LinkedHashMap<>();
    private final Set<List<?>> reported = new HashSet<>();

    public Findings(Configuration config) {
        this.config = config;
    }

    /** A fault in a script or a group is reported once, however many handlers share it. */
    public PendingFinding add(Check check, Severity severity, Site site, String message) {
        reported.add(List.of(site.file(), site.span()));
        return pending.computeIfAbsent(
                new FindingKey(check, site.file(), site.span(), message),
                key -> new PendingFinding(check, severity, site, message));
    }

    public boolean hasAny(Site site) {
        return reported.contains(List.of(site.file(), site.span()));
    }

    /** By file, then by place. */
    public List<Finding> all() {
        Map<Path, Lines> lines = new HashMap<>();
        Set<Path> unparsed = config.files().stream()
                .filter(file -> file.document() == null)
                .map(HookFile::path)
                .collect(Collectors.toSet());
        return pending.values().stream()
                .map(finding -> {
                    Site site = finding.site;
                    Lines in = lines.computeIfAbsent(site.file(), file -> new Lines(site.text()));
                    int start = site.span().start();
                    return new Finding(
                            finding.check,
                            finding.severity,
                            site.file(),
                            site.span(),
                            in.line(start),
                            in.column(start),
                            finding.message,
                            site.handler(),
                            offered(finding, unparsed.contains(site.file())));
                })
                .sorted(Comparator.comparing(Finding::file)
                        .thenComparingInt(finding -> finding.span().start()))
                .toList();
    }

    private @Nullable Fix offered(PendingFinding finding, boolean unparsed) {
        Fix fix = finding.fix;
        Site site = finding.site;
        // Only the syntax can be fixed in a file that does not parse.
        if (fix == null || (unparsed && !finding.check.id().equals("invalid-json"))) {
            return null;
        }

        boolean foreign = site.file().startsWith(config.places().managedDir())
                || site.file().equals(config.places().serverPolicy())
                || site.file().startsWith(config.places().configDir().resolve("plugins"));
        return new Fix(
                fix.title(),
                fix.effect(),
                foreign ? Fix.Safety.FOREIGN : fix.safety(),
                step -> {
                    if (!step.text(site.file()).orElse("").equals(site.text())) {
                        throw new InputException(
                                site.file() + ": changed since it was checked, so the fix was not applied");
                    }
                    fix.change().accept(step);
                },
                fix.removes());
    }
}
