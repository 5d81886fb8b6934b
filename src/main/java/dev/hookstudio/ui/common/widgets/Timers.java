package dev.hookstudio.ui.common.widgets;

import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;

/** Timers whose actions run on the UI thread. They are returned stopped. */
public final class Timers {
    private Timers() {}

    public static Animation every(double millis, Runnable action) {
        var timer = new Timeline(new KeyFrame(Duration.millis(millis), tick -> action.run()));
        timer.setCycleCount(Animation.INDEFINITE);
        return timer;
    }

    /** Unlike the others, it starts and stops by itself. */
    public static Animation everyWhile(double millis, ObservableValue<Boolean> condition, Runnable action) {
        Animation timer = every(millis, action);
        Listeners.watch(condition, on -> {
            if (on) {
                timer.playFromStart();
            } else {
                timer.stop();
            }
        });
        return timer;
    }

    /** Restart it at each key, and the action runs when the user pauses. */
    public static Animation after(double millis, Runnable action) {
        var timer = new PauseTransition(Duration.millis(millis));
        timer.setOnFinished(event -> action.run());
        return timer;
    }
}
