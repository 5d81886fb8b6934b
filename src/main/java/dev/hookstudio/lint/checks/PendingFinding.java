package dev.hookstudio.lint.checks;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.RuleEdits;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.text.Document;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A finding that can still be given its fix. */
public final class PendingFinding {
    final Check check;
    final Severity severity;
    final Site site;
    final String message;

    @Nullable
    Fix fix;

    PendingFinding(Check check, Severity severity, Site site, String message) {
        this.check = check;
        this.severity = severity;
        this.site = site;
        this.message = message;
    }

    public void fix(String title, String effect, boolean certain, Consumer<Drafts.UndoStep> change) {
        fix = new Fix(title, effect, certain ? Fix.Safety.CERTAIN : Fix.Safety.GUESSED, change, null);
    }

    /** A fix that removes a permission rule. */
    public void remove(PermissionRule rule, String effect, boolean certain) {
        fix = new Fix(
                "Remove it",
                effect,
                certain ? Fix.Safety.CERTAIN : Fix.Safety.GUESSED,
                step -> RuleEdits.removeAll(step, List.of(rule)),
                rule);
    }

    /** A fix that changes values of the finding's own file. */
    public void edit(String title, String effect, boolean certain, UnaryOperator<Document> change) {
        fix(title, effect, certain, site.edit(change));
    }
}
