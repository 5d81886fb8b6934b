package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.library.RecordingLibrary;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.ReplayResults;
import dev.hookstudio.replay.compare.ReplayStep;
import dev.hookstudio.report.Narration;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Tone;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Plays a recording event by event. Its hooks run only when the user asks. */
final class PlaybackViewModel {
    private static final int MAX_EVENTS = 10_000;

    /** One event of the recording. Playback stays longer on a decisive one. */
    record PlaybackFrame(int index, String event, int turn, Tone tone, boolean decisive, String narration) {}

    /** A replayed recording. Unless its hooks were run, it only says which of them match. */
    record PlaybackTimeline(
            Path file, boolean ran, List<PlaybackFrame> frames, int unreadable, ReplayResults results) {}

    final ObjectProperty<@Nullable PlaybackTimeline> timeline = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable PlaybackFrame> frame = new SimpleObjectProperty<>();
    /** The current frame's full event, for the side panel. Null once the user enters something else there. */
    final ObjectProperty<@Nullable ReplayStep> played = new SimpleObjectProperty<>();

    final BooleanProperty playing = new SimpleBooleanProperty();
    final BooleanProperty loading = new SimpleBooleanProperty();
    final ObjectProperty<List<RecordingLibrary.Item>> recordings = new SimpleObjectProperty<>(List.of());

    private final Studio studio;
    private final BackgroundJobs.LatestJob search;
    private final BackgroundJobs.LatestJob reader;
    private Runnable cancel = () -> {};
    private int loads;
    private @Nullable Path wanted;
    private boolean followed;

    PlaybackViewModel(Studio studio) {
        this.studio = studio;
        this.search = studio.work().latest();
        this.reader = studio.work().latest();
        // Results of the old hooks say nothing about the new ones.
        studio.onHooksChanged(() -> reload(false));
    }

    void findRecordings() {
        search.start("Looking for recordings", studio.recordings().library()::list, recordings::set);
    }

    void open(Path file) {
        followed = true;
        load(file, false);
    }

    /** Clears the played event from the side panel, until the user moves the playback again. */
    void releasePanel() {
        freezePanel();
        played.set(null);
    }

    /** Stops updating the side panel, until the user moves the playback again. */
    void freezePanel() {
        followed = false;
        reader.cancel();
    }

    void runHooks() {
        reload(true);
    }

    void close() {
        cancel.run();
        playing.set(false);
        wanted = null;
        releasePanel();
        frame.set(null);
        replace(null);
    }

    void goTo(int index) {
        followed = true;
        moveTo(index);
    }

    private void moveTo(int index) {
        PlaybackTimeline open = timeline.get();
        if (open != null && index >= 0 && index < open.frames().size()) {
            frame.set(open.frames().get(index));
            if (followed) {
                reader.start(() -> open.results().step(index), played::set);
            }
        }
    }

    void step(int by) {
        playing.set(false);
        goTo(position() + by);
    }

    /** Goes to the next event on which a hook decided something or failed, and round again after the last. */
    void nextDecision() {
        List<PlaybackFrame> frames = frames();
        playing.set(false);
        IntStream.rangeClosed(1, frames.size())
                .map(ahead -> (position() + ahead) % frames.size())
                .filter(index -> frames.get(index).decisive())
                .findFirst()
                .ifPresentOrElse(
                        this::goTo, () -> studio.tell("No hook is known to decide anything in this recording."));
    }

    void togglePlaying() {
        if (!playing.get()) {
            goTo(atEnd() ? 0 : position());
        }
        playing.set(!playing.get() && !atEnd());
    }

    /** The clock's next tick while it plays. */
    void advance() {
        moveTo(position() + 1);
        playing.set(!atEnd());
    }

    private int position() {
        PlaybackFrame shown = frame.get();
        return shown == null ? 0 : shown.index();
    }

    private List<PlaybackFrame> frames() {
        PlaybackTimeline open = timeline.get();
        return open == null ? List.of() : open.frames();
    }

    private boolean atEnd() {
        return position() >= frames().size() - 1;
    }

    private void reload(boolean run) {
        if (wanted != null) {
            load(wanted, run);
        }
    }

    private void load(Path file, boolean run) {
        Configuration config = studio.config();
        var runs = new Replay.RunSettings(studio.runOptions().runners(), CannedAnswers.NONE);
        wanted = file;
        cancel.run();
        loading.set(++loads > 0);
        String title = run ? "Running the recording's hooks" : "Reading the recording";
        BackgroundJobs.Task<PlaybackTimeline> job =
                () -> read(file, run ? Replay.of(config).running(runs) : Replay.of(config));
        cancel = studio.work().start(title, job, this::show, () -> {
            loading.set(--loads > 0);
            if (loads == 0) {
                // A file that was refused is not tried again at each change to the hooks.
                wanted = Optional.ofNullable(timeline.get())
                        .map(PlaybackTimeline::file)
                        .orElse(null);
            }
        });
    }

    private void show(PlaybackTimeline loaded) {
        PlaybackTimeline before = timeline.get();
        int index = before != null && before.file().equals(loaded.file())
                ? Math.min(position(), loaded.frames().size() - 1)
                : 0;
        playing.set(false);
        // Clear the frame first, so that listeners never see an old frame with the new timeline.
        frame.set(null);
        replace(loaded);
        moveTo(index);
    }

    private void replace(@Nullable PlaybackTimeline next) {
        PlaybackTimeline old = timeline.get();
        reader.cancel();
        timeline.set(next);
        if (old != null) {
            old.results().close();
        }
    }

    private static PlaybackTimeline read(Path file, Replay replay) throws InterruptedException {
        List<PlaybackFrame> frames = new ArrayList<>();
        var results = new ReplayResults(replay);
        try {
            results.run(Recording.of(file), step -> {
                if (frames.size() == MAX_EVENTS) {
                    throw new InputException(file + ": playback takes at most " + Words.count(MAX_EVENTS, "event")
                            + ". Open it in Replay instead");
                }
                frames.add(frameOf(frames.size(), step, replay.config().places()));
            });
        } catch (InterruptedException | RuntimeException e) {
            results.close();
            throw e;
        }
        return new PlaybackTimeline(
                file, !replay.matchOnly(), frames, results.summary().unreadable(), results);
    }

    private static PlaybackFrame frameOf(int index, ReplayStep step, Places places) {
        Trace trace = step.trace();
        if (step.prevented()) {
            String narration = Narration.action(step.event(), places)
                    + " in the recording; after the earlier block it would not have happened.";
            return new PlaybackFrame(index, step.event().name(), step.turn(), Tone.NONE, false, narration);
        }
        boolean decisive = trace.decider() != null || trace.hasError();
        return new PlaybackFrame(
                index, step.event().name(), step.turn(), Tone.of(trace), decisive, Narration.of(trace, places));
    }
}
