package dev.hookstudio.ui.lifecycle;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The controls of playback, and its narration. */
final class PlaybackBar extends VBox {
    private static final double SECONDS = 1.2;
    private static final double DECISIVE_SECONDS = 3.5;

    private final PlaybackViewModel model;
    private final Button play;
    private final Button run;
    private final Slider slider = Ui.named(new Slider(), "Position in the recording");
    private final Label place = Layouts.keepWidth(Ui.muted(""));
    private final StackPane narration = new StackPane();
    private final PauseTransition clock = new PauseTransition();

    private boolean updating;

    PlaybackBar(PlaybackViewModel model, Context context) {
        this.model = model;
        this.play = Ui.iconButton("Play or pause", Feather.PLAY, model::togglePlaying);
        this.run = Ui.named(Ui.button("", this::runHooks, Styles.ACCENT), "Run the recording's hooks");
        run.disableProperty().bind(model.loading);
        Listeners.watch(
                context.studio().runOptions().current(),
                runners -> run.setText(
                        runners.sandbox() == null ? "Run hooks with no sandbox" : "Run hooks in the sandbox"));
        Runnable openInReplay = () -> context.navigator()
                .openRecording(requireNonNull(model.timeline.get()).file());
        Button details = Ui.iconButton("Open in Replay", Feather.LIST, openInReplay);
        Node controls = Layouts.paneBar(
                Ui.iconButton("Previous event", Feather.CHEVRON_LEFT, () -> model.step(-1)),
                play,
                Ui.iconButton("Next event", Feather.CHEVRON_RIGHT, () -> model.step(1)),
                Ui.iconButton("Next decision", Feather.SKIP_FORWARD, model::nextDecision),
                Layouts.grow(slider),
                place,
                run,
                details,
                Ui.iconButton("Close playback", Feather.X, model::close));
        getChildren().addAll(narration, controls);
        getStyleClass().add("playback");

        slider.setBlockIncrement(1);
        slider.valueProperty().subscribe((old, now) -> {
            if (!updating) {
                model.goTo(Math.round(now.floatValue()));
            }
        });
        clock.setOnFinished(event -> {
            model.advance();
            restartClock();
        });
        Listeners.watch(model.playing, playing -> {
            play.setGraphic(new FontIcon(playing ? Feather.PAUSE : Feather.PLAY));
            restartClock();
        });

        Listeners.watch(List.of(model.timeline, model.frame), this::update);
    }

    /** Moves the focus first, because the button disappears once the hooks have run. */
    private void runHooks() {
        play.requestFocus();
        model.runHooks();
    }

    private void restartClock() {
        PlaybackViewModel.PlaybackFrame frame = model.frame.get();
        clock.stop();
        if (model.playing.get() && frame != null) {
            clock.setDuration(Duration.seconds(frame.decisive() ? DECISIVE_SECONDS : SECONDS));
            clock.playFromStart();
        }
    }

    private void update() {
        PlaybackViewModel.PlaybackTimeline timeline = model.timeline.get();
        PlaybackViewModel.PlaybackFrame frame = model.frame.get();
        Layouts.show(this, timeline != null && frame != null);
        if (timeline == null || frame == null) {
            return;
        }
        Layouts.show(run, !timeline.ran());
        updating = true;
        slider.setMax(timeline.frames().size() - 1);
        slider.setValue(frame.index());
        updating = false;
        place.setText((frame.turn() > 0 ? "Turn " + frame.turn() + ", event " : "Event ") + (frame.index() + 1)
                + " of " + timeline.frames().size()
                + (timeline.unreadable() > 0 ? ", " + Words.count(timeline.unreadable(), "bad line") : ""));
        Label text = Ui.named(Ui.label(Words.printable(frame.narration())), "Narration");
        text.setAccessibleText(frame.narration());
        text.setWrapText(true);
        narration
                .getChildren()
                .setAll(frame.tone().banner(Layouts.keepWidth(frame.tone().label(frame.event())), text));
    }
}
