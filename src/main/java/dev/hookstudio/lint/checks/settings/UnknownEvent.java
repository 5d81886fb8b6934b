package dev.hookstudio.lint.checks.settings;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.load.Fault;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.Messages;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.fix.JsonMerge;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Words;
import java.util.Optional;

@Check.Info(
        id = "unknown-event",
        severity = Severity.ERROR,
        title = "There is no such event",
        explanation = "Event names are case-sensitive. An unknown one is dropped with its handlers.")
public final class UnknownEvent implements Check {
    @Override
    public void matchDocument(HookFile file, Document document, CheckContext context) {
        file.faults().stream()
                .filter(fault -> fault.kind() == Fault.Cause.UNKNOWN_EVENT)
                .forEach(fault -> unknownEvent(Site.of(file, fault.span()), document, fault, context));
    }

    private static void unknownEvent(Site site, Document document, Fault fault, CheckContext context) {
        Pointer pointer = fault.pointer();
        JsonNode groups = document.valueAt(pointer);
        Optional<String> meant = Words.nearest(pointer.last().toString(), Catalogue.names());
        // People keep notes under keys such as "_comment".
        if (meant.isEmpty() && pointer.last().toString().matches("(?i)[_$/#].*|comment|description")) {
            return;
        }
        PendingFinding finding = context.report(
                groups.isArray() && groups.isEmpty()
                        ? Severity.HINT
                        : meant.isPresent() ? Severity.ERROR : Severity.WARNING,
                site,
                "The hooks under this key never run: " + fault.cause() + " of Claude Code " + Catalogue.release() + "."
                        + Messages.didYouMean(meant));
        meant.filter(name -> groups.isArray())
                .ifPresent(name -> finding.edit("Rename it to " + name, Messages.HOOKS_START, true, old -> {
                    Pointer target = pointer.parent().then(name);
                    return old.valueAt(target).isMissingNode()
                            ? old.rename(pointer, name)
                            : JsonMerge.appended(old, target, groups).remove(pointer);
                }));
    }
}
