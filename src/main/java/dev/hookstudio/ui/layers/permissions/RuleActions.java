package dev.hookstudio.ui.layers.permissions;

import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.replay.insights.RuleHistory;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.TargetFiles;
import dev.hookstudio.ui.common.widgets.DialogBuilder;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableView;

/** The menus and dialogs of the Permissions mode. */
record RuleActions(Context context, RulesViewModel rules, PermissionsViewModel table) {
    static final String WITHOUT_HOOKS =
            "Each call is judged by the rules, in the mode that it was made in. Hooks are not run: Replay does that.";

    List<MenuItem> menu(PermissionRule rule) {
        boolean wide = rule.list() == RuleList.ALLOW && rule.text().matches("(?s)Bash(\\(.*\\*.*\\))?");
        return List.of(
                Menus.item("Open source", () -> context.navigator().openSource(rule)),
                Menus.item("Narrow…", wide, () -> narrow(rule)),
                Menus.submenu("Move to", moves(List.of(rule))),
                Menus.submenu("Copy to", layers(List.of(rule), true)),
                new SeparatorMenuItem(),
                Menus.item("Remove", () -> rules.delete(List.of(rule))));
    }

    /** The other layers, and then the other lists. */
    List<MenuItem> moves(List<PermissionRule> chosen) {
        List<MenuItem> items = new ArrayList<>(layers(chosen, false));
        items.add(new SeparatorMenuItem());
        items.addAll(Menus.items(
                Stream.of(RuleList.values()).filter(list -> chosen.stream().anyMatch(rule -> rule.list() != list)),
                list -> "The " + Words.id(list) + " list",
                list -> moveToList(chosen, list)));
        return items;
    }

    void moveToList(List<PermissionRule> chosen, RuleList list) {
        rules.transfer(chosen, rule -> new RulesViewModel.Destination(rule.source(), list), false);
    }

    /** A submenu for each layer, titled with the mode that it sets. */
    List<MenuItem> modes() {
        return RulesViewModel.LAYERS.stream().map(this::modesOf).toList();
    }

    void narrow(PermissionRule rule) {
        table.narrow(rule, narrowing -> {
            List<CheckBox> boxes = narrowing.rules().stream()
                    .map(offer ->
                            Ui.checkBox(offer.name(), offer.name() + "   " + Words.count(offer.count(), "call"), true))
                    .toList();
            boxes.forEach(box -> box.setMnemonicParsing(false));
            DialogBuilder dialog = context.dialog("Narrow " + Words.brief(rule.shown(), 50), 620);
            if (boxes.isEmpty()) {
                dialog.text(
                        narrowing.calls() == 0
                                ? "It covered no past call, so there is nothing to narrow it to."
                                : "No narrower rule fits the " + Words.count(narrowing.calls(), "past call")
                                        + " that it covered. Without it they ask.");
            } else {
                ScrollPane list = Layouts.scroll(Layouts.column(boxes.toArray(Node[]::new)));
                list.setMaxHeight(320);
                dialog.text("It covered " + Words.count(narrowing.calls(), "past call")
                                + ". These rules take its place:")
                        .add(list);
                if (narrowing.leftOut() > 0) {
                    dialog.note("No narrow rule fits " + PermissionsViewModel.number(narrowing.leftOut())
                            + " of them, such as code given on the line. Those will ask.");
                }
            }
            Runnable replace = () -> rules.replace(
                    rule,
                    boxes.stream()
                            .filter(CheckBox::isSelected)
                            .map(Node::getAccessibleText)
                            .toList());
            dialog.accept(boxes.isEmpty() ? "Remove the rule" : "Replace the rule", replace)
                    .show();
        });
    }

    void showChanges() {
        TableView<RuleHistory.ChangedCall> calls = Tables.table("Calls that go otherwise");
        Tables.text(calls, "Call", 470, call -> Words.printable(Words.brief(call.shown(), 300)));
        Tables.text(calls, "Times", 60, call -> PermissionsViewModel.number(call.times()));
        Tables.column(calls, "As saved", 100, call -> verdict(call.before()));
        Tables.column(calls, "With changes", 120, call -> verdict(call.after()));
        calls.getItems().setAll(table.changes.get());
        calls.setPrefHeight(340);
        context.dialog("Past calls that go otherwise", 820)
                .add(calls)
                .note(WITHOUT_HOOKS)
                .show();
    }

    private static Node verdict(CallVerdict verdict) {
        return Tone.of(verdict).label(Words.id(verdict));
    }

    private MenuItem modesOf(Layer layer) {
        RulesViewModel.ModeSetting setting = rules.mode(layer);
        Path file = setting.file().path();
        List<MenuItem> items = new ArrayList<>(List.of(Menus.item("not set", () -> rules.setMode(file, null))));
        items.addAll(
                Menus.items(Stream.of(PermissionMode.values()), PermissionMode::id, mode -> rules.setMode(file, mode)));
        Menu menu = Menus.submenu(
                layer.title() + ": " + (setting.written().isEmpty() ? "not set" : Words.brief(setting.written(), 20))
                        + (setting.idle().isEmpty() ? "" : " (" + setting.idle() + ")"),
                items);
        menu.setDisable(setting.file().document() == null);
        return menu;
    }

    private List<MenuItem> layers(List<PermissionRule> chosen, boolean keep) {
        Predicate<Source> elsewhere = source ->
                source.layer().isSettings() && chosen.stream().anyMatch(rule -> !source.equals(rule.source()));
        return TargetFiles.menu(context.studio(), elsewhere, target -> transfer(chosen, target, keep));
    }

    private void transfer(List<PermissionRule> chosen, Source target, boolean keep) {
        Runnable transfer =
                () -> rules.transfer(chosen, rule -> new RulesViewModel.Destination(target, rule.list()), keep);
        List<String> risks = chosen.stream()
                .flatMap(rule -> risk(rule, target).stream())
                .distinct()
                .toList();
        if (risks.isEmpty()) {
            transfer.run();
            return;
        }
        String verb = keep ? "Copy" : "Move";
        context.dialog(verb + " " + Words.count(chosen.size(), "rule") + " to " + target.title() + "?", 480)
                .text(String.join("\n", risks))
                .accept(verb + " anyway", transfer)
                .show();
    }

    private static Optional<String> risk(PermissionRule rule, Source target) {
        if (target.layer() == Layer.PROJECT && rule.holdsSecret()) {
            return Optional.of("A rule holds a secret, which everyone with the repository could then read.");
        }
        boolean anchored = rule.text().matches("(?s)(Read|Edit)\\(/[^/].*");
        return Optional.of(
                        "A rule will cover other files: a path that begins with one slash starts from ~/.claude in User, and from the project elsewhere.")
                .filter(any -> anchored && (rule.source().layer() == Layer.USER) != (target.layer() == Layer.USER));
    }
}
