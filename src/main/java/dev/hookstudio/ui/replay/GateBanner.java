package dev.hookstudio.ui.replay;

import atlantafx.base.theme.Styles;
import dev.hookstudio.replay.gate.GateItem;
import dev.hookstudio.replay.gate.GateResult;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.DialogBuilder;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Says whether a comparison would pass as a pull request, and opens the list of what differs, to read or accept. */
final class GateBanner extends VBox {
    private static final int MAX_LISTED = 100;

    private final Context context;
    private final ReplayViewModel model;

    /** The action takes the focus elsewhere before the banner and its button go. */
    GateBanner(Context context, ReplayViewModel model, Runnable moveFocus) {

        this.context = context;
        this.model = model;
        Listeners.watch(List.of(model.complete, model.stale), () -> {
            if (Focus.isIn(this)) {
                moveFocus.run();
            }
            getChildren().clear();
            model.gate().ifPresent(gate -> getChildren().add(banner(gate)));
        });
    }

    private Node banner(GateResult gate) {
        String first = gate.items().stream()
                .filter(item -> !item.isHarmless())
                .findFirst()
                .map(item -> item.standing() + ": " + item.title() + ".")
                .orElse(gate.ignoredNote());
        Label verdict = Ui.named(Ui.label(gate.verdict(), "strong"), "Gate");
        Button review =
                Ui.button(model.canAccept() ? "Review and accept…" : "What differs…", () -> review(gate), Styles.SMALL);
        Layouts.show(review, !gate.items().isEmpty());
        return (gate.passes() ? Tone.ALLOW : tone(gate.open().get(0)))
                .banner(
                        Layouts.keepWidth(Ui.label("As a pull request:")),
                        Layouts.keepWidth(verdict),
                        Ui.label(Words.printable(first)),
                        Layouts.spacer(),
                        Layouts.keepWidth(review));
    }

    private void review(GateResult gate) {
        var list = new VBox(2 * Layouts.GAP);
        gate.items().stream().limit(MAX_LISTED).map(this::item).forEach(list.getChildren()::add);
        if (gate.items().size() > MAX_LISTED) {
            list.getChildren().add(Ui.muted("… and " + (gate.items().size() - MAX_LISTED) + " more"));
        }
        list.getChildren().add(Ui.hiddenIfEmpty(Ui.note(gate.ignoredNote())));
        ScrollPane scroll = Layouts.scroll(list);
        scroll.setPrefHeight(Math.min(420, 30 + 70 * gate.items().size()));
        DialogBuilder dialog = context.dialog(gate.verdict(), 820).add(scroll);
        if (!model.canAccept()) {
            dialog.show();
            return;
        }
        TextField reason = Ui.field("Reason", "Why it is meant, for the reviewer");
        Button accept = context.dialogs().action("Accept", () -> model.accept(reason.getText()), Styles.ACCENT);
        Listeners.watch(reason.textProperty(), text -> accept.setDisable(text.isBlank()));
        reason.setOnAction(event -> accept.fire());
        dialog.note(
                        "Accepting writes " + Words.count(gate.open().size(), "difference")
                                + " to .hook-studio/accepted.json. It covers exactly this before and after, in this pull request.")
                .add(reason)
                .show(accept);
    }

    private Node item(GateItem item) {
        var lines = new VBox(
                2,
                tone(item).text(Words.printable(item.standing() + ": " + item.title())),
                Ui.text(Words.printable(item.explanation())),
                Ui.hiddenIfEmpty(Ui.text(Words.printable(item.judgement().said()), "mono")));
        item.accepted()
                .ifPresent(reason -> lines.getChildren().add(Ui.note(Words.printable("Accepted, because: " + reason))));
        return lines;
    }

    private static Tone tone(GateItem item) {
        return switch (item.kind()) {
            case LOST_PROTECTION -> Tone.BLOCK;
            case CHANGE -> Tone.ASK;
            case UNTESTED -> Tone.UNKNOWN;
            case HARMLESS -> Tone.NONE;
        };
    }
}
