package dev.hookstudio.cli;

import dev.hookstudio.cli.options.LayerOptions;
import dev.hookstudio.cli.output.FindingJson;
import dev.hookstudio.cli.output.FindingText;
import dev.hookstudio.cli.output.LockedEdit;
import dev.hookstudio.cli.output.Terminal;
import dev.hookstudio.config.Repository;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.fix.SafeFixes;
import dev.hookstudio.model.Places;
import dev.hookstudio.share.Shareable;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Find hooks that do not do what they seem to. Runs nothing. --format also takes sarif and github.",
        footer = {"", "Example:", "  hook-studio lint --format sarif > hooks.sarif"})
final class LintCommand implements CliCommand {
    @Mixin
    LayerOptions layers;

    @Option(
            names = "--fix",
            description = "Apply the fixes that are certain, and list them. Each file is backed up first.")
    boolean fix;

    @Override
    public int run(Terminal terminal) {
        String format = layers.format("sarif", "github");
        Places places = layers.places().withOwnPlugin();
        Linter linter = Linter.ofThisSystem();
        List<Finding> fixed = fix ? repair(places, linter) : List.of();
        Configuration config = Configuration.load(places);

        Linter.Report report = linter.lint(config);
        if (!format.equals("json")) {
            // SARIF and annotations have stdout to themselves.
            fixed.stream()
                    .map(finding -> FindingText.fixed(finding, places))
                    .forEach(format.equals("text") ? terminal::print : terminal::warn);
        }
        // GitHub resolves paths from the top of the repository.
        Path root = Repository.rootOf(places.project());
        switch (format) {
            case "json" -> terminal.print(FindingJson.report(report, fixed));
            case "sarif" -> terminal.print(FindingJson.sarif(report, root, config));
            case "github" -> {
                var shareable = new Shareable(config);
                report.findings()
                        .forEach(finding -> terminal.command(FindingText.annotation(finding, root, places, shareable)));
            }
            default -> terminal.print((fixed.isEmpty() ? "" : "\n") + FindingText.report(report, config.view()));
        }
        return report.count(Severity.ERROR) == 0 ? OK : FOUND;
    }

    private List<Finding> repair(Places places, Linter linter) {
        return LockedEdit.save(places, layers.studioHome(), drafts -> {
            SafeFixes fixes = SafeFixes.of(drafts, places, linter);
            fixes.applyTo(drafts);
            return fixes.made();
        });
    }
}
