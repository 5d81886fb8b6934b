package dev.hookstudio.lint.checks;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.lint.fix.JsonRepair;
import java.nio.file.Path;
import java.util.List;

/**
 * What is read once for all checks.
 *
 *
 * @param hooks of all layers, also of plugins that are not enabled
 */
public record LintedProject(
        Configuration config,
        InstalledPrograms programs,
        HookReader reader,
        List<Hook> hooks,
        StrayHooks strays,
        LintedRules rules) {
    public static LintedProject read(Configuration config, List<Path> searchPath) {
        var reader = new HookReader(config.view());
        List<Hook> hooks = config.files().stream()
                .flatMap(file -> reader.hooks(JsonRepair.readable(file)).stream())
                .toList();
        return new LintedProject(
                config,
                new InstalledPrograms(searchPath, config.view()),
                reader,
                hooks,
                new StrayHooks(config),
                new LintedRules(config));
    }
}
