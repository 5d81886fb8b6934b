package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.load.Fault;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Site;

@Check.Info(
        id = "unseen-plugin",
        severity = Severity.WARNING,
        title = "A plugin is missing, refused or cannot be judged",
        explanation = """
        An enabled plugin is not installed here, or it has `modules`: code that runs inside Claude Code. Either may \
        refuse or approve a call, so verdicts are incomplete. Install a missing plugin, or give its folder with \
        `--plugin-dir`. A plugin that Claude Code refuses to load is named here too, with the cause.""")
public final class UnseenPlugin implements Check {
    @Override
    public void matchFile(HookFile file, CheckContext context) {
        file.faults().stream()
                .filter(fault -> fault.kind() == Fault.Cause.UNSEEN_PLUGIN)
                .forEach(fault -> context.report(Site.of(file, fault.span()), fault.message() + "."));
    }
}
