package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.config.Configuration;
import dev.hookstudio.dispatch.Answers;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.RecordingLibrary;
import dev.hookstudio.replay.Recordings;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.ReplayStep;
import dev.hookstudio.replay.Results;
import dev.hookstudio.report.Narration;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.Work;
import dev.hookstudio.ui.common.Tone;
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

/** A recording, told event by event. Opening one runs nothing: its hooks run when the user says so. */
final class PlaybackViewModel {
    private static final int MAX_EVENTS = 10_000;

    /** One event of the recording. A decisive one is worth a longer look. */
    record Beat(int index, String event, int turn, Tone tone, boolean decisive, String narration) {}

    /** A recording as it came out. Unless its hooks were run, it says only which of them match. */
    record Story(Path file, boolean ran, List<Beat> beats, int unreadable, Results results) {}

    final ObjectProperty<@Nullable Story> story = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Beat> beat = new SimpleObjectProperty<>();
    /** The beat's event in full, for the side panel. Null once the user tries something of their own there. */
    final ObjectProperty<@Nullable ReplayStep> played = new SimpleObjectProperty<>();

    final BooleanProperty playing = new SimpleBooleanProperty();
    final BooleanProperty loading = new SimpleBooleanProperty();
    final ObjectProperty<List<RecordingLibrary.Item>> recordings = new SimpleObjectProperty<>(List.of());

    private final Studio studio;
    private final Work.Latest search;
    private final Work.Latest reader;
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
        search.start(
                "Looking for recordings",
                new Recordings(studio.places(), studio.services().home()).library()::list,
                recordings::set);
    }

    void open(Path file) {
        followed = true;
        load(file, false);
    }

    /** Leaves the side panel to the user, until they move the playback again. */
    void letGo() {
        hold();
        played.set(null);
    }

    /** Keeps the side panel on what it shows, until the user moves the playback again. */
    void hold() {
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
        letGo();
        beat.set(null);
        replace(null);
    }

    void goTo(int index) {
        followed = true;
        moveTo(index);
    }

    private void moveTo(int index) {
        Story open = story.get();
        if (open != null && index >= 0 && index < open.beats().size()) {
            beat.set(open.beats().get(index));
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
        List<Beat> beats = beats();
        playing.set(false);
        IntStream.rangeClosed(1, beats.size())
                .map(ahead -> (position() + ahead) % beats.size())
                .filter(index -> beats.get(index).decisive())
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
        Beat shown = beat.get();
        return shown == null ? 0 : shown.index();
    }

    private List<Beat> beats() {
        Story open = story.get();
        return open == null ? List.of() : open.beats();
    }

    private boolean atEnd() {
        return position() >= beats().size() - 1;
    }

    private void reload(boolean run) {
        if (wanted != null) {
            load(wanted, run);
        }
    }

    private void load(Path file, boolean run) {
        Configuration config = studio.config();
        var runs = new Replay.Running(studio.terms().runners(), Answers.NONE);
        wanted = file;
        cancel.run();
        loading.set(++loads > 0);
        String title = run ? "Running the recording's hooks" : "Reading the recording";
        Work.Task<Story> job = () -> tell(file, run ? Replay.of(config).running(runs) : Replay.of(config));
        cancel = studio.work().start(title, job, this::show, () -> {
            loading.set(--loads > 0);
            if (loads == 0) {
                // A file that was refused is not tried again at each change to the hooks.
                wanted = Optional.ofNullable(story.get()).map(Story::file).orElse(null);
            }
        });
    }

    private void show(Story told) {
        Story before = story.get();
        int index = before != null && before.file().equals(told.file())
                ? Math.min(position(), told.beats().size() - 1)
                : 0;
        playing.set(false);
        // No beat of the old story is ever shown as part of the new one.
        beat.set(null);
        replace(told);
        moveTo(index);
    }

    private void replace(@Nullable Story next) {
        Story old = story.get();
        reader.cancel();
        story.set(next);
        if (old != null) {
            old.results().close();
        }
    }

    private static Story tell(Path file, Replay replay) throws InterruptedException {
        List<Beat> beats = new ArrayList<>();
        var results = new Results(replay);
        try {
            results.run(Recording.of(file), step -> {
                if (beats.size() == MAX_EVENTS) {
                    throw new InputException(file + ": playback takes at most " + Words.count(MAX_EVENTS, "event")
                            + ". Open it in Replay instead");
                }
                beats.add(beatOf(beats.size(), step, replay.config().places()));
            });
        } catch (InterruptedException | RuntimeException e) {
            results.close();
            throw e;
        }
        return new Story(file, !replay.matchOnly(), beats, results.summary().unreadable(), results);
    }

    private static Beat beatOf(int index, ReplayStep step, Places places) {
        Trace trace = step.trace();
        if (step.prevented()) {
            String narration = Narration.action(step.event(), places)
                    + " in the recording; after the earlier block it would not have happened.";
            return new Beat(index, step.event().name(), step.turn(), Tone.NONE, false, narration);
        }
        boolean decisive = trace.decider() != null || trace.hasError();
        return new Beat(index, step.event().name(), step.turn(), Tone.of(trace), decisive, Narration.of(trace, places));
    }
}
