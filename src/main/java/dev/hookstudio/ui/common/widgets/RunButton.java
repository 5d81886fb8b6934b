package dev.hookstudio.ui.common.widgets;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Run, which turns into Cancel. It is one button, so that it keeps the focus when a run begins and ends. */
public final class RunButton extends Button {
    /** Room for either label, so that the controls beside it stay put. */
    private static final int WIDTH = 96;

    /** The subject completes its accessible name, as in "Run replay". */
    public RunButton(String title, String subject, BooleanProperty running, Runnable run, Runnable cancel) {
        setOnAction(event -> (running.get() ? cancel : run).run());
        Listeners.watch(running, now -> {
            setText(now ? "Cancel" : title);
            setGraphic(new FontIcon(now ? Feather.SQUARE : Feather.PLAY));
            getStyleClass().removeAll(Styles.ACCENT, Styles.DANGER);
            Ui.named(
                    Ui.styled(this, now ? Styles.DANGER : Styles.ACCENT),
                    ((now ? "Cancel " : "Run ") + subject).strip());
        });
        setMinWidth(WIDTH);
    }
}
