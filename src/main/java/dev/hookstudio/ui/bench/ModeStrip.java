package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.CallVerdict;
import dev.hookstudio.model.PermissionMode;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** The call's outcome in each permission mode, side by side. */
final class ModeStrip extends VBox {
    ModeStrip(BenchViewModel.BenchRun run, Consumer<PermissionMode> runIn) {
        super(Ui.GAP / 2.0);
        var cells = new FlowPane(Ui.GAP / 2.0, Ui.GAP / 2.0);
        run.modes().forEach((mode, trace) -> {
            Button cell = cell(mode, trace, () -> runIn.accept(mode));
            cell.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("current"),
                    mode.id().equals(run.trace().event().text(Trial.MODE)));
            cells.getChildren().add(cell);
        });
        getChildren().addAll(Ui.label("IN EVERY MODE", "heading"), cells);
        if (run.trace().firesAny()) {
            String hint =
                    "From the same hook answers. A script that reads permission_mode could answer otherwise: click a mode to run in it.";
            getChildren().add(Ui.text(hint, "muted", "small"));
        }
        getStyleClass().addAll("mode-strip", "padded");
    }

    private static Button cell(PermissionMode mode, Trace trace, Runnable action) {
        CallVerdict callVerdict = trace.ruling().orElseThrow().callVerdict();
        Button cell = Ui.named(Ui.button("", action, "mode-cell", Words.id(Tone.of(callVerdict))), "In " + mode.id());
        cell.setGraphic(
                new VBox(Ui.label(mode.id(), "small"), Tone.of(callVerdict).label(OutcomeText.title(callVerdict))));
        cell.setAccessibleText("In " + mode.id() + ": " + OutcomeText.title(callVerdict));
        return Ui.withTooltip(cell, trace.verdict());
    }
}
