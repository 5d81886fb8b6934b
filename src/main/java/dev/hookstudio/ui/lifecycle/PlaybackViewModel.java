package dev.hookstudio.ui.lifecycle;

import dev.hookstudio.dispatch.Answers;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.Library;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.Unreadable;
import dev.hookstudio.replay.Recordings;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.Step;
import dev.hookstudio.report.Narration;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.Tone;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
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
    record Story(Path file, boolean ran, List<Beat> beats, int unreadable) {}

    final ObjectProperty<@Nullable Story> story = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Beat> beat = new SimpleObjectProperty<>();
    final BooleanProperty playing = new SimpleBooleanProperty();
    final BooleanProperty loading = new SimpleBooleanProperty();
    final ObjectProperty<List<Library.Item>> recordings = new SimpleObjectProperty<>(List.of());

    private final Studio studio;
    private Runnable cancel = () -> {};
    private int loads;

    PlaybackViewModel(Studio studio) {
        this.studio = studio;
        studio.snapshot().addListener((observable, old, now) -> {
            // What the old hooks answered says nothing of the new ones.
            if (!old.stamp().hooks().equals(now.stamp().hooks())) {
                reload(false);
            }
        });
    }

    void findRecordings() {
        studio.work()
                .start(
                        "Looking for recordings",
                        new Recordings(studio.places(), studio.services().home()).library()::list,
                        recordings::set);
    }

    void open(Path file) {
        load(file, false);
    }

    void runHooks() {
        reload(true);
    }

    void close() {
        cancel.run();
        playing.set(false);
        story.set(null);
        beat.set(null);
    }

    void goTo(int index) {
        List<Beat> beats = beats();
        if (index >= 0 && index < beats.size()) {
            beat.set(beats.get(index));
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
        if (!playing.get() && atEnd()) {
            goTo(0);
        }
        playing.set(!playing.get() && !atEnd());
    }

    /** The clock's next tick while it plays. */
    void advance() {
        goTo(position() + 1);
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
        Story open = story.get();
        if (open != null) {
            load(open.file(), run);
        }
    }

    private void load(Path file, boolean run) {
        Replay matching = Replay.of(studio.config());
        Replay replay = run
                ? matching.running(new Replay.Running(
                        studio.runners(), Answers.NONE, Runtime.getRuntime().availableProcessors()))
                : matching;
        cancel.run();
        loading.set(++loads > 0);
        cancel = studio.work()
                .start(
                        run ? "Running the recording's hooks" : "Reading the recording",
                        () -> tell(file, replay),
                        this::show,
                        () -> loading.set(--loads > 0));
    }

    private void show(Story told) {
        Story before = story.get();
        int index = before != null && before.file().equals(told.file())
                ? Math.min(position(), told.beats().size() - 1)
                : 0;
        playing.set(false);
        // No beat of the old story is ever shown as part of the new one.
        beat.set(null);
        story.set(told);
        goTo(index);
    }

    private static Story tell(Path file, Replay replay) throws InterruptedException {
        List<Beat> beats = new ArrayList<>();
        var unreadable = new AtomicInteger();
        replay.run(Recording.of(file), new Replay.Listener() {
            @Override
            public void accept(Step step) {
                if (beats.size() == MAX_EVENTS) {
                    throw new InputException(file + ": playback takes at most " + Words.count(MAX_EVENTS, "event")
                            + ". Open it in Replay instead");
                }
                beats.add(beatOf(beats.size(), step, replay.config().places()));
            }

            @Override
            public void skipped(Unreadable record) {
                unreadable.incrementAndGet();
            }
        });
        return new Story(file, !replay.matchOnly(), beats, unreadable.get());
    }

    private static Beat beatOf(int index, Step step, Places places) {
        Trace trace = step.trace();
        if (step.prevented()) {
            return new Beat(
                    index,
                    step.event().name(),
                    step.turn(),
                    Tone.NONE,
                    false,
                    Narration.action(step.event(), places)
                            + " in the recording; after the earlier block it would not have happened.");
        }
        return new Beat(
                index,
                step.event().name(),
                step.turn(),
                Tone.of(trace),
                trace.decider() != null || trace.hasError(),
                Narration.of(trace, places));
    }
}
