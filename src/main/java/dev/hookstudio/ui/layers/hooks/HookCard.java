package dev.hookstudio.ui.layers.hooks;

import dev.hookstudio.lint.Severity;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.parts.Cards;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** How a handler looks in the matrix: its scope, its name, its worst finding, and why it is idle. */
public final class HookCard {
    private HookCard() {}

    public static Node of(HooksViewModel.MatrixCard card) {
        Handler handler = card.handler();
        String scope =
                (handler.source().owner().isEmpty() ? "" : handler.source().owner() + " · ")
                        + (handler.matcher().isEmpty() ? "*" : handler.matcher());
        HBox top = Layouts.row(Ui.muted(scope), Layouts.spacer());
        if (handler.isAsync()) {
            top.getChildren().add(Layouts.keepWidth(Ui.muted("async")));
        }
        Cards.addWorst(top, card.findings().stream().filter(finding -> finding.severity() != Severity.HINT));
        VBox node = Ui.styled(new VBox(top, Ui.label(handler.name(), "mono")), "hook-card");
        if (!card.idle().isEmpty()) {
            node.getChildren().add(Ui.note(Words.brief(card.idle().replaceFirst(":.*", ""), 70)));
        }
        Stream<String> details = Stream.of(scope, Words.brief(handler.target(), 300), card.idle());
        Cards.describe(
                node, handler.event() + " " + handler.title(), !card.idle().isEmpty(), details, card.findings());
        return node;
    }
}
