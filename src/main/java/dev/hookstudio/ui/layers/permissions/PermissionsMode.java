package dev.hookstudio.ui.layers.permissions;

import atlantafx.base.theme.Styles;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;

/** Every permission rule with its past and its faults, the selected one's form, and what the changes would alter. */
public final class PermissionsMode extends BorderPane {
    private final RulesViewModel rules;
    private final PermissionsViewModel model;
    private final RuleActions actions;
    private final RuleTable table;
    private final RuleEditor editor;
    private final SplitPane split = new SplitPane();

    public PermissionsMode(Context context, RulesViewModel rules) {
        this.rules = rules;
        model = new PermissionsViewModel(context.studio(), rules);
        actions = new RuleActions(context, rules, model);
        table = new RuleTable(model, actions);
        editor = new RuleEditor(actions);
        split.setOrientation(Orientation.VERTICAL);
        split.getItems().add(table);
        setTop(header());
        setCenter(split);
        setBottom(footer());
        Listeners.watch(rules.selection.selectionChanges, pick -> showForm());
        parentProperty().subscribe((old, parent) -> {
            if (parent != null) {
                model.readHistory();
            }
        });
    }

    public void focus() {
        // A split pane's items cannot take the focus until CSS has created its skin.
        applyCss();
        table.focus();
    }

    private Node header() {
        Label headline = Ui.label("", "strong");
        headline.textProperty().bind(model.headline);
        Button tidy = Ui.named(
                Ui.button("", fromTable(() -> rules.delete(model.canGo())), Styles.ACCENT), "Remove what can go");
        Listeners.watch(model.all, all -> {
            int count = model.canGo().size();
            tidy.setText(count == 1 ? "Remove it" : "Remove the " + PermissionsViewModel.number(count));
            Layouts.show(tidy, count > 0);
        });
        return Layouts.bar(
                headline,
                Layouts.spacer(),
                Layouts.keepWidth(tidy),
                Choices.choice(
                        "Rules to list",
                        List.of(PermissionsViewModel.Shown.values()),
                        PermissionsViewModel.Shown::title,
                        model.shown.get(),
                        model.shown::set),
                Menus.button("Default mode", actions::modes),
                Menus.button("Add rule", () -> Menus.items(Stream.of(RuleList.values()), Ui::title, this::add)));
    }

    private Node footer() {
        Button remove = Ui.named(Ui.button("Remove", fromTable(model::removeChosen)), "Remove the selected rules");
        MenuButton move = Menus.button("Move to", () -> actions.moves(model.chosen()));
        Label count = Ui.muted("");
        Listeners.watch(List.of(model.ticked, rules.selection.rule), () -> {
            int chosen = model.chosen().size();
            count.setText(
                    chosen == 0
                            ? "Tick rules to remove or move them"
                            : PermissionsViewModel.number(chosen) + " selected");
            remove.setDisable(chosen == 0);
            move.setDisable(chosen == 0);
        });
        Label effect = Ui.withTooltip(Ui.named(Ui.label(""), "Effect on past calls"), RuleActions.WITHOUT_HOOKS);
        effect.textProperty().bind(model.effect);
        Hyperlink list = Ui.link("Show them", actions::showChanges);
        list.disableProperty().bind(model.changes.map(List::isEmpty));
        return Ui.styled(
                Layouts.row(Layouts.keepWidth(remove), move, count, Layouts.spacer(), effect, Layouts.keepWidth(list)),
                "footer");
    }

    /** Moves the focus to the table first, because the action disables or hides its button. */
    private Runnable fromTable(Runnable action) {
        return () -> {
            table.focus();
            action.run();
        };
    }

    private void add(RuleList list) {
        rules.add(rules.mainFile(Layer.PROJECT), list);
    }

    private void showForm() {
        PermissionRule rule = rules.selection.rule.get();
        if (rule == null) {
            split.getItems().remove(editor);
            return;
        }
        if (split.getItems().size() == 1) {
            split.getItems().add(editor);
            split.setDividerPositions(0.68);
        }
        if (rule.text().isEmpty()) {
            applyCss();
            editor.focusField();
        }
    }
}
