package dev.hookstudio.lint.checks.settings;

import dev.hookstudio.config.load.Fault;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.fix.EntryRepair;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import java.util.HashMap;
import java.util.Map;

@Check.Info(
        id = "malformed-entry",
        severity = Severity.ERROR,
        fixesInPlace = true,
        title = "An entry has the wrong shape",
        explanation = """
        An event holds a list of groups, and a group holds a `hooks` list of handlers. A malformed entry under \
        PreToolUse, PermissionRequest or PreSkillShellCommand drops every hook in the file; elsewhere only that \
        entry goes. A known setting of the wrong type drops the whole file, but in Managed only itself.""")
public final class MalformedEntry implements Check {
    @Override
    public void matchDocument(HookFile file, Document document, CheckContext context) {
        Map<Pointer, Handler> handlers = new HashMap<>();
        file.handlers().forEach(handler -> handlers.putIfAbsent(handler.pointer(), handler));
        for (Fault fault : file.faults()) {
            if (fault.kind() == Fault.Cause.MALFORMED || fault.kind() == Fault.Cause.MISTYPED_SETTING) {
                Site site = Site.of(file, fault.span()).about(handlers.get(fault.pointer()));
                PendingFinding finding = context.report(site, fault.message() + ".");
                EntryRepair.of(fault, document)
                        .ifPresent(repair -> finding.edit(
                                repair.title(),
                                fault.kind() == Fault.Cause.MALFORMED
                                        ? Messages.HOOKS_START
                                        : !fault.loss().takesWholeFile()
                                                ? "The setting takes effect as written."
                                                : "The file's hooks and all its other settings take effect.",
                                repair.certain(),
                                repair.change()));
            }
        }
    }
}
