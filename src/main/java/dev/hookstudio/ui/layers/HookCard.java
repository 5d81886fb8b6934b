package dev.hookstudio.ui.layers;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.Tone;
import dev.hookstudio.ui.common.Ui;
import java.util.Comparator;
import java.util.stream.Stream;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** How a handler looks in the {@link Matrix}: its scope, its name, its worst finding, and why it is idle. */
final class HookCard {
    private HookCard() {}

    static Node of(LayersViewModel.MatrixCard card) {
        Handler handler = card.handler();
        String scope =
                (handler.source().owner().isEmpty() ? "" : handler.source().owner() + " · ")
                        + (handler.matcher().isEmpty() ? "*" : handler.matcher());
        HBox top = Ui.row(Ui.label(scope, "muted"), Ui.spacer());
        if (handler.isAsync()) {
            top.getChildren().add(Ui.whole(Ui.label("async", "muted")));
        }
        card.findings().stream()
                .map(Finding::severity)
                .filter(severity -> severity != Severity.HINT)
                .min(Comparator.naturalOrder())
                .ifPresent(severity ->
                        top.getChildren().add(Ui.whole(Tone.of(severity).label(""))));
        VBox node = Ui.styled(new VBox(top, Ui.label(handler.name(), "mono")), "hook-card");
        if (!card.idle().isEmpty()) {
            node.getChildren().add(Ui.text(Words.brief(card.idle().replaceFirst(":.*", ""), 70), "muted"));
        }
        Tooltip.install(
                node,
                Ui.tooltip(Stream.concat(
                                Stream.of(scope, Words.brief(handler.target(), 300), card.idle()),
                                card.findings().stream().map(Finding::message))
                        .collect(joining("\n"))
                        .strip()));
        Ui.named(node, handler.event() + " " + handler.title());
        node.setAccessibleRole(AccessibleRole.BUTTON);
        node.pseudoClassStateChanged(Matrix.IDLE, !card.idle().isEmpty());
        node.setFocusTraversable(true);
        return node;
    }
}
