package dev.hookstudio.ui.layers.permissions;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.TargetFiles;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.parts.Cards;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The rows of the matrix that hold the default mode and the deny, ask and allow rules. */
public final class RuleRows {
    private static final Map<RuleList, Tone> TONES =
            Map.of(RuleList.DENY, Tone.BLOCK, RuleList.ASK, Tone.ASK, RuleList.ALLOW, Tone.ALLOW);

    private final RulesViewModel model;
    private final RuleActions actions;
    private final Map<Node, PermissionRule> cards = new LinkedHashMap<>();

    public RuleRows(RuleActions actions) {
        this.model = actions.rules();
        this.actions = actions;
    }

    /** Fills the first rows of an empty grid. */
    public void addTo(GridPane grid) {
        cards.clear();
        if (model.modeFitsFilter()) {
            addRow(grid, Cards.cell(Ui.label("Default mode", "strong")), this::mode);
        }
        for (RuleList list : model.lists()) {
            long active = model.rules().stream()
                    .filter(rule -> rule.list() == list && rule.isActive())
                    .count();
            Label name = Ui.styled(requireNonNull(TONES.get(list)).label(Ui.title(list) + " rules"), "strong");
            Node heading = Cards.cell(Ui.row(Ui.keepWidth(name), Ui.muted(String.valueOf(active))));
            addRow(grid, heading, layer -> slot(new RulesViewModel.RuleCell(list, layer)));
        }
    }

    public Optional<Node> firstNode() {
        return cards.keySet().stream().findFirst();
    }

    public Optional<Node> selectedNode() {
        return cards.entrySet().stream()
                .filter(card -> model.selection.is(card.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    public void highlight() {
        cards.forEach((node, rule) -> node.pseudoClassStateChanged(Cards.CHOSEN, model.selection.is(rule)));
    }

    private static void addRow(GridPane grid, Node heading, Function<Layer, Node> cell) {
        int row = grid.getRowCount();
        grid.add(heading, 0, row);
        RulesViewModel.LAYERS.forEach(layer -> grid.add(cell.apply(layer), layer.ordinal() + 1, row));
        grid.add(Ui.styled(Cards.cell(), "top-bar"), RulesViewModel.LAYERS.size() + 1, row, GridPane.REMAINING, 1);
    }

    private Node mode(Layer layer) {
        RulesViewModel.ModeSetting setting = model.mode(layer);
        Path file = setting.file().path();
        MenuButton menu = Menus.button(
                setting.written().isEmpty() ? "not set" : Words.brief(setting.written(), 20), () -> modeItems(file));
        Ui.named(Ui.styled(menu, "mode-menu"), "Default mode in " + layer.title());
        menu.setMinWidth(0);
        menu.setDisable(setting.file().document() == null);
        menu.pseudoClassStateChanged(
                Cards.IDLE, setting.written().isEmpty() || !setting.idle().isEmpty());
        return setting.idle().isEmpty()
                ? Cards.cell(menu)
                : Cards.cell(menu, Ui.text(setting.idle(), "muted", "small-print"));
    }

    private List<MenuItem> modeItems(Path file) {
        List<MenuItem> items = new ArrayList<>(List.of(Menus.item("not set", () -> model.setMode(file, null))));
        items.addAll(
                Menus.items(Stream.of(PermissionMode.values()), PermissionMode::id, mode -> model.setMode(file, mode)));
        return items;
    }

    private Node slot(RulesViewModel.RuleCell slot) {
        RulesViewModel.VisibleRules excerpt = model.excerpt(slot);
        String name = Words.id(slot.list()) + " rules in " + slot.layer().title();
        VBox cell = Ui.named(Cards.cell(excerpt.cards().stream().map(this::card).toArray(Node[]::new)), name);
        cell.setSpacing(2);
        excerpt.cards().stream()
                .map(card -> card.rule().inactive())
                .filter(Objects::nonNull)
                .distinct()
                .forEach(why -> cell.getChildren().add(Ui.text(Words.brief(why, 90), "muted", "small-print")));
        if (excerpt.hidden() > 0 || model.unfolded.get().contains(slot)) {
            Hyperlink more =
                    Ui.link(excerpt.hidden() > 0 ? excerpt.hidden() + " more" : "Show fewer", () -> model.toggle(slot));
            // "Show fewer" goes above the long list, where it is easy to find.
            int place = excerpt.hidden() > 0 ? cell.getChildren().size() : 0;
            cell.getChildren().add(place, Ui.named(Ui.styled(more, "small-print"), "More " + name));
        }
        Source target = model.mainFile(slot.layer());
        if (excerpt.cards().isEmpty()
                && TargetFiles.targets(actions.context().studio()).contains(target)) {
            String action = "Add " + Words.id(slot.list()) + " rule to " + target.title();
            cell.getChildren().add(Cards.addButton(action, () -> model.add(target, slot.list())));
        }
        Cards.showDropTarget(cell, cards::containsKey);
        cell.setOnMouseDragReleased(event -> Optional.ofNullable(cards.get((Node) event.getGestureSource()))
                .ifPresent(rule -> actions.drop(rule, slot, Cards.isCopy(event))));
        return cell;
    }

    private Node card(RulesViewModel.RuleCard card) {
        PermissionRule rule = card.rule();
        Label text = rule.text().isBlank() ? Ui.muted("empty") : Ui.label(Words.brief(rule.text(), 80), "mono");
        HBox node = Ui.styled(Ui.row(text, Ui.spacer()), "hook-card", "rule-card");
        node.setSpacing(0);
        Cards.addWorst(node, card.findings().stream());
        Stream<String> details =
                Stream.concat(Stream.of(Words.brief(rule.text(), 300)), Stream.ofNullable(rule.inactive()));
        String name = Words.id(rule.list()) + " " + rule.source().title() + " " + Words.brief(rule.text(), 80);
        Cards.describe(node, name, !rule.isActive(), details, card.findings());
        Cards.onInput(node, () -> model.selection.pick(rule), () -> model.delete(rule), () -> actions.menu(rule));
        node.setOnDragDetected(event -> node.startFullDrag());
        cards.put(node, rule);
        return node;
    }
}
