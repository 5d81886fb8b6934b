package dev.hookstudio.ui.replay;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.protect.SuggestedProtection;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.trace.RecordedTrial;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.FlowPane;
import org.jspecify.annotations.Nullable;

/** Where one click leads from the selected event. The buttons wrap, so there is room for more. */
final class EventActions extends FlowPane {
    private final Context context;
    private final Button save = Ui.button("Keep as a case", this::offerCase);
    private final Button protect = Ui.button("Protect…", this::offerProtection);
    private @Nullable ReplayStep step;

    EventActions(Context context, Runnable openSource) {
        super(Layouts.GAP, Layouts.GAP / 2.0);
        this.context = context;
        setAlignment(Pos.CENTER_RIGHT);
        Ui.styled(this, "footer");
        getChildren()
                .addAll(
                        Ui.button("Open source", openSource),
                        Ui.button("Open in Bench", this::openInBench),
                        protect,
                        save);
    }

    void show(ReplayStep shown) {
        step = shown;
        save.setDisable(shown.trace().incomplete());
        protect.setDisable(SuggestedProtection.from(shown.trace().event()).isEmpty());
    }

    private void offerProtection() {
        SuggestedProtection.from(requireNonNull(step).trace().event()).ifPresent(context.navigator()::protect);
    }

    private void openInBench() {
        context.navigator().openInBench(RecordedTrial.of(requireNonNull(step)));
    }

    private void offerCase() {
        ReplayStep shown = requireNonNull(step);
        List<MenuItem> choices = Menus.items(
                new Comparison(shown).choices().stream(),
                Comparison.ExpectedResult::title,
                result ->
                        context.navigator().saveAsCase(RecordedTrial.of(shown), RecordedTrial.masked(result.trace())));
        if (choices.size() == 1) {
            choices.get(0).fire();
        } else {
            Menus.popup(choices).show(save, Side.TOP, 0, 0);
        }
    }
}
