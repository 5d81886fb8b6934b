package dev.hookstudio.ui.layers.permissions;

import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.TargetFiles;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** What can be done with a permission rule, from its card's menu, from its form and by dragging. */
public record RuleActions(Context context, RulesViewModel rules) {
    List<MenuItem> menu(PermissionRule rule) {
        Stream<RuleList> otherLists = Stream.of(RuleList.values()).filter(list -> list != rule.list());
        return List.of(
                Menus.item("Open source", () -> context.navigator().openSource(rule)),
                Menus.submenu(
                        "Move to list",
                        Menus.items(otherLists, Ui::title, list -> transfer(rule, rule.source(), list, false))),
                Menus.submenu("Move to layer", destinations(rule, false)),
                Menus.submenu("Copy to", destinations(rule, true)),
                new SeparatorMenuItem(),
                Menus.item("Delete", () -> rules.delete(rule)));
    }

    List<MenuItem> destinations(PermissionRule rule, boolean keep) {
        Predicate<Source> elsewhere = source -> source.layer().isSettings() && !source.equals(rule.source());
        return TargetFiles.menu(context.studio(), elsewhere, target -> transfer(rule, target, rule.list(), keep));
    }

    /** A card was dropped on a cell. */
    void drop(PermissionRule rule, RulesViewModel.RuleCell slot, boolean keep) {
        if (rule.source().layer() != slot.layer()) {
            transfer(rule, rules.mainFile(slot.layer()), slot.list(), keep);
        } else if (rule.list() != slot.list()) {
            transfer(rule, rule.source(), slot.list(), keep);
        }
    }

    void transfer(PermissionRule rule, Source target, RuleList list, boolean keep) {
        Runnable transfer = () -> rules.transfer(rule, target, list, keep);
        boolean anchored = rule.text().matches("(?s)(Read|Edit)\\(/[^/].*");
        if (anchored && (rule.source().layer() == Layer.USER) != (target.layer() == Layer.USER)) {
            String verb = keep ? "Copy" : "Move";
            context.dialog(verb + " " + Words.brief(rule.text(), 40) + " to " + target.title() + "?", 480)
                    .text(
                            "It will cover other files: a path that begins with one slash starts from ~/.claude in User, and from the project elsewhere.")
                    .accept(verb + " anyway", transfer)
                    .show();
        } else {
            transfer.run();
        }
    }
}
