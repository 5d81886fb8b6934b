package dev.hookstudio.ui.layers.permissions;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Field;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.Source;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.layers.parts.FormField;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The selected rule's field and what it means. The field shows the drafts themselves, never a snapshot. */
final class RuleEditorViewModel {
    private static final Field RULE = Field.required("rule", "Such as Bash(git push *), Read(./.env) or mcp__server");

    /** Replaced only when another rule is selected. */
    final ObjectProperty<@Nullable FormField> field = new SimpleObjectProperty<>();

    final StringProperty explanation = new SimpleStringProperty("");
    final StringProperty sample = new SimpleStringProperty("");
    final StringProperty samplePrompt = new SimpleStringProperty("");
    final StringProperty trial = new SimpleStringProperty("");

    private final Studio studio;
    private final RulesViewModel rules;
    private final BackgroundJobs.LatestJob explaining;
    private int pick = -1;
    private boolean hidesSecret;

    RuleEditorViewModel(Studio studio, RulesViewModel rules) {
        this.studio = studio;
        this.rules = rules;
        this.explaining = studio.work().latest();
        rules.selection.selectionChanges.subscribe((old, now) -> sync());
        // The next rule may need another kind of sample, such as a path instead of a command.
        rules.selection.selectionChanges.subscribe((old, now) -> sample.set(""));
        Listeners.watch(rules.selection.rule, rule -> sync());
        Listeners.watch(List.of(rules.selection.rule, sample, studio.snapshot()), this::explain);
    }

    Supplier<OutsideChanges.Hold> hold() {
        Source source = requireNonNull(rules.selection.rule.get()).source();
        return () -> rules.selection.hold(source);
    }

    /** A rule that held a secret when it was selected is shown masked, and so cannot be typed in. */
    boolean hidesSecret() {
        return hidesSecret;
    }

    private void sync() {
        PermissionRule rule = rules.selection.rule.get();
        if (rule == null) {
            return;
        }
        FormField known = field.get();
        boolean same = known != null && pick == rules.selection.selectionChanges.get();
        if (!same) {
            hidesSecret = rule.holdsSecret();
        }
        FormField shown = same ? requireNonNull(known) : new FormField(RULE, text -> !hidesSecret && rules.type(text));
        pick = rules.selection.selectionChanges.get();
        shown.show(TextNode.valueOf(hidesSecret ? rule.shown() : rule.text()));
        field.set(shown);
    }

    private void explain() {
        PermissionRule rule = rules.selection.rule.get();
        if (rule == null) {
            return;
        }
        String typed = sample.get();
        EffectiveConfig config = studio.config().effective();
        explaining.start(() -> RulePreview.of(rule, typed, config), tried -> {
            explanation.set(tried.explanation());
            samplePrompt.set(tried.prompt());
            trial.set(tried.result());
        });
    }
}
