package dev.hookstudio.ui.layers.permissions;

import dev.hookstudio.model.Layer;
import dev.hookstudio.model.PermissionRule;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.parts.Cards;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.GridPane;

/** The matrix's one line for permission rules: how many each layer has, as a way into the Permissions mode. */
public record RulesLine(RulesViewModel rules, Runnable open) {
    /** Adds no line if the filter matches no rule. */
    public void addTo(GridPane grid) {
        List<PermissionRule> matching = rules.rules();
        if (matching.isEmpty() && !rules.filter().matches("Permission rules")) {
            return;
        }
        int row = grid.getRowCount();
        grid.add(Cards.cell(Ui.styled(Ui.inlineLink("Permission rules", open), "strong")), 0, row);
        for (Layer layer : RulesViewModel.LAYERS) {
            long count = matching.stream()
                    .filter(rule -> rule.source().layer() == layer)
                    .count();
            Node link = Ui.named(Ui.inlineLink(Words.count(count, "rule"), open), "Rules in " + layer.title());
            grid.add(count == 0 ? Cards.cell() : Cards.cell(link), layer.ordinal() + 1, row);
        }
        grid.add(Ui.styled(Cards.cell(), "top-bar"), RulesViewModel.LAYERS.size() + 1, row, GridPane.REMAINING, 1);
    }
}
