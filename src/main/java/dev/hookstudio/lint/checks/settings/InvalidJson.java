package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.load.Fault;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.fix.JsonRepair;
import dev.hookstudio.text.Document;

@Check.Info(id = "invalid-json", severity = Severity.ERROR, title = "The file does not parse", explanation = """
        Settings and plugin files must be strict JSON. After one comment, trailing comma or curly quote, Claude Code \
        ignores the whole file. Frontmatter that is not YAML loses its hooks in the same way.""")
public final class InvalidJson implements Check {
    @Override
    public void matchFile(HookFile file, CheckContext context) {
        if (file.document() == null) {
            file.faults().stream()
                    .filter(fault -> fault.kind() != Fault.Cause.UNREADABLE)
                    .forEach(fault -> unparsed(file, fault, context));
        }
    }

    @Override
    public void matchDocument(HookFile file, Document document, CheckContext context) {
        file.faults().stream()
                .filter(fault -> fault.kind() == Fault.Cause.SYNTAX)
                .forEach(fault -> context.report(Site.of(file, fault.span()), fault.message() + "."));
    }

    private static void unparsed(HookFile file, Fault fault, CheckContext context) {
        Site site = Site.of(file, fault.span());
        if (!file.source().layer().isFrontmatter()) {
            PendingFinding finding = context.report(site, fault.message() + ".");
            JsonRepair.repaired(file.text())
                    .ifPresent(text -> finding.fix(
                            "Make it strict JSON",
                            "The file's hooks and all its other settings, permissions included, take effect.",
                            true,
                            site.rewrite(text)));
        } else if (file.text().contains("\nhooks:")) {
            context.report(site, fault.message() + ".");
        }
    }
}
