package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Site;

@Check.Info(
        id = "settings-not-loaded",
        severity = Severity.WARNING,
        title = "The repository's hooks are not loaded here",
        explanation = """
        A session loads `.claude/settings.json` from the folder that it starts in. Started below the repository's \
        root, it runs none of the root's Project hooks.""")
public final class SettingsNotLoaded implements Check {
    @Override
    public void matchProject(CheckContext context) {
        context.project()
                .strays()
                .atRepositoryRoot
                .ifPresent(
                        file -> context.report(
                                Site.of(file, HookFileReader.HOOKS),
                                "These hooks do not run in a session that starts in "
                                        + context.places().project().getFileName()
                                        + ": Claude Code loads the Project file of that folder only. Start it at the repository's root."));
    }
}
