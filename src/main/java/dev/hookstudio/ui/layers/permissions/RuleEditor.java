package dev.hookstudio.ui.layers.permissions;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.parts.FieldInput;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The selected rule's form. The field is kept while the selection lasts, and notes go below it, so typing is not disturbed. */
final class RuleEditor extends BorderPane {
    private final RulesViewModel rules;
    private final Label title = Ui.label("", "strong");
    private final BorderPane input = new BorderPane();
    private final ComboBox<RuleList> list = Choices.choice("Rule list", List.of(RuleList.values()), Ui::title);
    private final VBox notes = new VBox();
    private final Label explanation;
    private final Studio studio;
    private final RuleActions actions;

    RuleEditor(RuleActions actions) {
        this.actions = actions;
        this.studio = actions.context().studio();
        this.rules = actions.rules();
        var model = new RuleEditorViewModel(studio, rules);
        TextField sample = Ui.field("Sample for the rule", "");
        sample.textProperty().bindBidirectional(model.sample);
        sample.promptTextProperty().bind(model.samplePrompt);
        GridPane form = Ui.styled(Forms.form(), "padded");
        form.disableProperty().bind(rules.selection.live.not());
        Forms.addRow(form, "rule", input);
        explanation = Ui.text(model.explanation, "muted");
        Forms.addRow(form, "", notes);
        Forms.addRow(form, "try", sample);
        Forms.addRow(form, "", Ui.text(model.trial, "muted"));
        setTop(Layouts.paneBar(
                title,
                Layouts.spacer(),
                Layouts.keepWidth(list),
                Menus.button("More", () -> actions.menu(selected())),
                Ui.iconButton("Close the form", Feather.X, rules.selection::clear)));
        setCenter(Layouts.keepScrollPosition(Layouts.scroll(form)));
        setMinSize(0, 0);
        Listeners.watch(model.field, field -> {
            if (field != null) {
                Supplier<OutsideChanges.Hold> hold = model.hold();
                Focus.keep(this, () -> input.setCenter(new FieldInput(field, focused -> studio.hold(hold, focused))));
                input.setDisable(model.hidesSecret());
            }
        });
        Listeners.watch(List.of(rules.selection.rule, actions.table().all), this::describe);
        list.valueProperty().subscribe((old, now) -> {
            if (now != selected().list()) {
                actions.moveToList(List.of(selected()), now);
                describe();
            }
        });
    }

    void focusField() {
        Optional.ofNullable(input.lookup(".text-input")).ifPresent(Node::requestFocus);
    }

    private void describe() {
        PermissionRule rule = rules.selection.rule.get();
        if (rule == null) {
            return;
        }
        title.setText("A rule in " + rule.source().title());
        list.setValue(rule.list());
        // A rule with a fault seldom does what it seems to, so the fault stands in place of its meaning.
        notes.getChildren()
                .setAll(actions.table()
                        .selectedRow()
                        .filter(row -> !row.message().isEmpty() && !row.shown().isEmpty())
                        .map(this::note)
                        .orElse(explanation));
    }

    private Node note(RuleRow row) {
        Finding finding = row.finding();
        HBox note = (row.needsLook() ? Tone.UNKNOWN : Tone.NONE).banner(Ui.text(row.message()), Layouts.spacer());
        Fix fix = finding == null ? null : finding.fix();
        if (fix != null) {
            Button apply =
                    Ui.named(Ui.button(Words.brief(fix.title(), 60), () -> studio.edit(fix.change())), "Fix the rule");
            note.getChildren().add(Ui.withTooltip(apply, fix.described()));
        } else if (row.runsAnyCode()) {
            note.getChildren().add(Ui.button("Narrow…", () -> actions.narrow(row.rule())));
        }
        return note;
    }

    private PermissionRule selected() {
        return requireNonNull(rules.selection.rule.get());
    }
}
