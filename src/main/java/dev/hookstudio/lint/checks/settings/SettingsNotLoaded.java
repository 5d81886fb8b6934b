package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.config.load.PermissionReader;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.checks.StrayHooks;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Pointer;

@Check.Info(
        id = "settings-not-loaded",
        severity = Severity.WARNING,
        title = "The repository's hooks and rules are not loaded here",
        explanation = """
        A session loads `.claude/settings.json` from the folder that it starts in. Started below the repository's \
        root, it has none of the root's Project hooks and permission rules.""")
public final class SettingsNotLoaded implements Check {
    @Override
    public void matchProject(CheckContext context) {
        context.project().strays().atRepositoryRoot.ifPresent(file -> {
            String where =
                    " in a session that starts in " + context.places().project().getFileName()
                            + ": Claude Code loads the Project file of that folder only. Start it at the repository's root.";
            if (StrayHooks.holdsHooks(file)) {
                context.report(Site.of(file, HookFileReader.HOOKS), "These hooks do not run" + where);
            }
            if (PermissionReader.rules(file).stream().anyMatch(rule -> isLost(rule, context))) {
                context.report(Site.of(file, Pointer.of("permissions")), "These rules protect nothing" + where);
            }
        });
    }

    private static boolean isLost(PermissionRule rule, CheckContext context) {
        return rule.list() != RuleList.ALLOW
                && context.project()
                        .rules()
                        .wider
                        .than(rule)
                        .noneMatch(loaded -> loaded.list().compareTo(rule.list()) <= 0);
    }
}
