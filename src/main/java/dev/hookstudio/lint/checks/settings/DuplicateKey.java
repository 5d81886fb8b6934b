package dev.hookstudio.lint.checks.settings;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.lint.checks.Check;
import dev.hookstudio.lint.checks.PendingFinding;
import dev.hookstudio.lint.checks.Site;
import dev.hookstudio.lint.fix.JsonMerge;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Tree;
import java.util.HashMap;
import java.util.Map;

@Check.Info(
        id = "duplicate-key",
        severity = Severity.ERROR,
        title = "A key is written twice",
        explanation = "Only the last one counts, so the hooks under the first are lost. Merge the two.")
public final class DuplicateKey implements Check {
    @Override
    public void matchDocument(HookFile file, Document document, CheckContext context) {
        duplicates(file, document.root(), Pointer.ROOT, context);
    }

    private static void duplicates(HookFile file, Tree tree, Pointer pointer, CheckContext context) {
        Map<Object, Tree.Child> last = new HashMap<>();
        tree.entries().forEach(entry -> last.put(entry.key(), entry));
        for (int i = 0; i < tree.entries().size(); i++) {
            Tree.Child entry = tree.entries().get(i);
            Tree.Child winner = requireNonNull(last.get(entry.key()));
            if (winner.head().equals(entry.head())) {
                duplicates(file, entry.tree(), pointer.then(entry.key()), context);
                continue;
            }
            JsonNode lost = entry.tree().value();
            boolean same = lost.equals(winner.tree().value());
            Site site = Site.of(file, entry.head());
            PendingFinding finding = context.report(
                    same ? Severity.WARNING : Severity.ERROR,
                    site,
                    "Claude Code ignores this value: \"" + entry.name()
                            + "\" is written again further on, and the last one counts.");
            if (!file.source().layer().isFrontmatter()) {
                String without = TextEdit.delete(
                                entry.head().start(),
                                tree.entries().get(i + 1).head().start())
                        .applyTo(file.text());
                Pointer at = pointer.then(entry.key());
                if (same
                        || !lost.isContainerNode()
                        || lost.getNodeType() != winner.tree().value().getNodeType()) {
                    finding.fix("Remove the ignored one", "", same, site.rewrite(without));
                } else {
                    finding.fix(
                            "Merge the two",
                            "What was ignored takes effect, and its hooks may block.",
                            at.steps().get(0).equals("hooks") && at.steps().size() <= 2,
                            site.rewrite(without).andThen(site.edit(document -> JsonMerge.merged(document, at, lost))));
                }
            }
        }
    }
}
