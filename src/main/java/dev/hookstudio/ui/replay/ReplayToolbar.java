package dev.hookstudio.ui.replay;

import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.RunButton;
import dev.hookstudio.ui.common.widgets.Timers;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Chooses the recording, the mode and what to compare with; steps, plays, runs and cancels. */
final class ReplayToolbar {
    private static final int MAX_LISTED = 25;

    private final Context context;
    private final ReplayViewModel model;
    private final Animation player;
    private final HBox view;

    ReplayToolbar(Context context, ReplayViewModel model, BrowseViewModel browse, FollowViewModel follow) {
        this.context = context;
        this.model = model;
        this.player = Timers.every(700, () -> {
            if (!browse.move(1)) {
                pause();
            }
        });
        MenuButton recording = Menus.button("Recording", this::recordings);
        Listeners.watch(model.choice, choice -> recording.setText(choice == null ? "Recording" : choice.title()));
        MenuButton compare = Menus.button("Compare", this::baselines);
        Listeners.watch(model.baseline, baseline -> compare.setText("Compare with " + baseline.title()));
        // Their labels change, and the controls after them must not move.
        Layouts.fixWidth(recording, 300);
        Layouts.fixWidth(compare, 270);
        Button run = new RunButton("Run", "replay", model.running, model::run, model::cancel);
        run.disableProperty().bind(model.choice.isNull());
        Node modes = Choices.segments(
                model.mode,
                List.of(ReplayViewModel.RunMode.MATCH_ONLY, ReplayViewModel.RunMode.SANDBOX),
                mode -> mode == ReplayViewModel.RunMode.SANDBOX ? "Sandbox" : "Match only");
        view = Layouts.bar(
                followButton(follow),
                recording,
                modes,
                compare,
                Menus.button(
                        "CI", new GateMenu(context, new GateViewModel(context.studio()), model::findRecordings)::items),
                Layouts.spacer(),
                Ui.iconButton("Previous event", Feather.SKIP_BACK, () -> browse.move(-1)),
                playButton(),
                Ui.iconButton("Next event", Feather.SKIP_FORWARD, () -> browse.move(1)),
                run);
    }

    Node view() {
        return view;
    }

    void pause() {
        player.stop();
    }

    void chooseFile() {
        context.dialogs().chooseFile("Open a recording", model::open);
    }

    private static Node followButton(FollowViewModel follow) {
        var button = new ToggleButton("Follow", new FontIcon(Feather.RADIO));
        button.selectedProperty().bindBidirectional(follow.following);
        String help =
                "Show the running session's events as Claude Code writes them. It needs no set-up, and runs nothing.";
        return Layouts.keepWidth(Ui.named(Ui.withTooltip(button, help), "Follow"));
    }

    private Button playButton() {
        Button play = Ui.iconButton("Play or pause", Feather.PLAY_CIRCLE, () -> {
            if (player.getStatus() == Animation.Status.RUNNING) {
                pause();
            } else {
                player.play();
            }
        });
        Listeners.watch(
                player.statusProperty(),
                status -> play.setGraphic(
                        new FontIcon(status == Animation.Status.RUNNING ? Feather.PAUSE_CIRCLE : Feather.PLAY_CIRCLE)));
        return play;
    }

    private List<MenuItem> recordings() {
        List<MenuItem> items = new ArrayList<>();
        if (model.library().size() > 1) {
            items.add(Menus.item(
                    "All " + Words.count(model.library().size(), "recording") + " of this project", model::openAll));
        }
        model.library().stream()
                .limit(MAX_LISTED)
                .forEach(item -> items.add(Menus.item(Words.printable(item.title()), () -> model.open(item.file()))));
        items.addAll(List.of(
                Menus.item("Look for new recordings", model::findRecordings),
                new SeparatorMenuItem(),
                Menus.item("Open a file…", this::chooseFile),
                Menus.item(
                        "Open a folder…",
                        () -> context.dialogs().chooseFolder("Open a folder of recordings", model::open)),
                new SeparatorMenuItem(),
                Menus.item(model.isRecording() ? "Remove the recorder" : "Install the recorder", model::toggleRecorder),
                Menus.item("Archive the transcripts", model::archive)));
        return items;
    }

    private List<MenuItem> baselines() {
        var head = new Baseline(Baseline.BaselineKind.GIT_REF, "HEAD");
        Stream<Baseline> usual = Stream.of(Baseline.SAVED, head, Baseline.RECORDED, Baseline.NOTHING);
        var items = new ArrayList<>(Menus.items(usual, one -> Words.capital(one.title()), model.baseline::set));
        items.add(Menus.item("Another git ref…", this::askForRef));
        items.add(Menus.item("Another folder…", this::askForFolder));
        return items;
    }

    private void askForRef() {
        Consumer<String> compare = ref -> model.baseline.set(new Baseline(Baseline.BaselineKind.GIT_REF, ref.strip()));
        context.dialogs().ask("Compare with a git ref", "A branch, a tag or a commit.", "main", "Compare", compare);
    }

    private void askForFolder() {
        Consumer<Path> compare =
                folder -> model.baseline.set(new Baseline(Baseline.BaselineKind.FOLDER, folder.toString()));
        context.dialogs().chooseFolder("The older project", compare);
    }
}
