package dev.hookstudio.ui.replay;

import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.CannedAnswers;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.RunFindings;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.recording.Recording;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.recording.library.Recorder;
import dev.hookstudio.recording.library.RecordingLibrary;
import dev.hookstudio.replay.Replay;
import dev.hookstudio.replay.ReplayResults;
import dev.hookstudio.replay.gate.AcceptedFile;
import dev.hookstudio.replay.gate.GateResult;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The chosen recording, the replay's options and its results. */
final class ReplayViewModel {
    /** Whether handlers are run. */
    enum RunMode {
        /** Shows what was recorded. It is how a recording opens, and is not offered as a choice. */
        RECORDED,
        MATCH_ONLY,
        SANDBOX
    }

    /** A recording, and its name in the toolbar. */
    record Choice(String title, Recording recording) {}

    private static final Choice LIVE = new Choice("The running session", Recording.of());

    private record FoundRecordings(List<RecordingLibrary.Item> items, List<Path> files) {}

    /** A replay that ran to its end, and the faults that its handlers showed. */
    record FinishedReplay(ReplayResults results, Recording recording, List<Finding> findings) {}

    final ObjectProperty<RunMode> mode = new SimpleObjectProperty<>(RunMode.SANDBOX);
    final ObjectProperty<Baseline> baseline = new SimpleObjectProperty<>(Baseline.SAVED);
    final ObjectProperty<@Nullable Choice> choice = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable ReplayResults> results = new SimpleObjectProperty<>();
    /** The results on screen, once the replay has finished. */
    final ObjectProperty<@Nullable FinishedReplay> complete = new SimpleObjectProperty<>();

    final BooleanProperty running = new SimpleBooleanProperty();
    /** Whether hooks or scripts have changed since the replay began. */
    final BooleanProperty stale = new SimpleBooleanProperty();
    /** Why there is no replay; empty if nothing went wrong. */
    final StringProperty problem = new SimpleStringProperty("");

    /** Whether the first search for the project's recordings has ended. */
    final BooleanProperty searched = new SimpleBooleanProperty();

    private final Studio studio;
    private final BackgroundJobs.LatestJob search;
    private final ProjectRecordings recordings;
    private FoundRecordings library = new FoundRecordings(List.of(), List.of());
    private @Nullable FinishedReplay reusable;
    private Runnable cancel = () -> {};
    private List<Path> liveFiles = List.of();
    private int generation;

    ReplayViewModel(Studio studio) {
        this.studio = studio;
        this.search = studio.work().latest();
        this.recordings = studio.recordings();
        studio.onHooksChanged(() -> stale.set(true));
    }

    List<RecordingLibrary.Item> library() {
        return library.items();
    }

    /** Looks for the project's own recordings, and opens them if nothing else is open. */
    void findRecordings() {
        BackgroundJobs.Task<FoundRecordings> find = () -> new FoundRecordings(
                recordings.library().list(), recordings.library().files());
        search.start("Looking for recordings", find, found -> {
            library = found;
            if (choice.get() == null && !found.items().isEmpty()) {
                openAll();
            }
            searched.set(true);
        });
    }

    void openAll() {
        String title = library().size() == 1
                ? String.valueOf(library().get(0).file().getFileName())
                : "All " + Words.count(library().size(), "recording");
        open(new Choice(title, new Recording(library.files(), true)));
    }

    void open(Path path) {
        open(new Choice(Words.brief(String.valueOf(path.getFileName()), 28), Recording.of(path)));
    }

    /** Opening runs nothing, whatever the mode. */
    private void open(Choice chosen) {
        show(null);
        choice.set(chosen);
        start(RunMode.RECORDED, Baseline.NOTHING, false);
    }

    /** Shows rows that grow as a session is followed. */
    void showLive(ReplayResults live) {
        cancel();
        generation++;
        running.set(false);
        problem.set("");
        stale.set(false);
        liveFiles = List.of();
        choice.set(LIVE);
        show(live);
    }

    /** The transcripts that Run replays, once they have been followed. */
    void setLiveFiles(List<Path> files) {
        liveFiles = files;
    }

    /** Goes back from a replay's results to what was recorded. */
    void showRecorded() {
        start(RunMode.RECORDED, Baseline.NOTHING, false);
    }

    boolean matchesOnly() {
        ReplayResults shown = results.get();
        return shown == null || shown.replay().matchOnly();
    }

    boolean showsRecorded() {
        ReplayResults shown = results.get();
        return shown == null || shown.isAsRecorded();
    }

    void run() {
        start(mode.get(), baseline.get(), true);
    }

    void runInFull() {
        start(mode.get(), baseline.get(), false);
    }

    /** Reruns after a grant, whose effect only shows in the sandbox. */
    void runInSandbox() {
        mode.set(RunMode.SANDBOX);
        runInFull();
    }

    void cancel() {
        cancel.run();
    }

    void close() {
        cancel();
        generation++;
        FinishedReplay kept = reusable;
        reusable = null;
        show(null);
        if (kept != null) {
            kept.results().close();
        }
    }

    /** What the finished comparison makes of each difference. */
    Optional<GateResult> gate() {
        return Optional.ofNullable(complete.get())
                .flatMap(finished -> finished.results().replay().gate());
    }

    boolean canAccept() {
        return !stale.get()
                && gate().filter(gate -> gate.canBeAccepted() && !gate.passes()).isPresent();
    }

    /** Accepts all that is open, and compares again. */
    void accept(String reason) {
        GateResult gate = gate().orElseThrow();
        studio.editAndSave(step -> gate.accept(step, reason), saved -> {
            String file = studio.places().show(AcceptedFile.path(studio.places()));
            studio.tell(saved ? "Wrote " + file + ". Commit it with the change." : "Save " + file + " to make it so.");
            run();
        });
    }

    boolean isRecording() {
        return ProjectRecordings.isRecording(studio.config());
    }

    /** Saves at once, unless that would also save the user's own unsaved changes to the Local layer. */
    void toggleRecorder() {
        boolean installing = !isRecording();
        studio.editAndSave(
                installing ? recordings::install : recordings::remove,
                saved -> studio.tell((installing
                                ? "The recorder logs every event to " + Recorder.FOLDER + ", which git ignores."
                                : "The recorder is removed. Its logs stay.")
                        + (saved ? "" : " Save the Local layer to make it so.")));
    }

    void archive() {
        studio.work().start("Archiving transcripts", recordings::archive, receipt -> {
            String copied = Words.count(receipt.copied(), "new or changed file");
            String warnings = String.join(" ", receipt.warnings());
            studio.tell(("Copied " + copied + " to " + recordings.library().archive() + ". " + warnings).strip());
        });
    }

    private void start(RunMode how, Baseline against, boolean reusing) {
        Choice chosen = choice.get();
        if (chosen == null) {
            return;
        }
        Recording recording = chosen.equals(LIVE) ? new Recording(liveFiles, true) : chosen.recording();
        cancel();
        int mine = ++generation;
        problem.set("");
        stale.set(false);
        running.set(true);
        Overlay drafts = studio.drafts().overlay();
        var runs = new Replay.RunSettings(studio.runOptions().runners(), CannedAnswers.NONE);
        // Results are only reused without grants: the network and files outside the project can change unnoticed.
        boolean repeatable = how == RunMode.SANDBOX
                && studio.runOptions().grants().equals(Grants.NONE)
                && studio.runOptions().isWatched()
                && !studio.runOptions().isUnsandboxed();
        FinishedReplay earlier = reusable;
        ReplayResults reuseFrom =
                reusing && repeatable && earlier != null && earlier.recording().equals(recording)
                        ? earlier.results()
                        : null;
        BackgroundJobs.Task<Runnable> job = () -> {
            try {
                Configuration config = Configuration.load(studio.places(), drafts);
                Replay replay = Replay.of(config);
                var fresh = how == RunMode.RECORDED
                        ? ReplayResults.asRecorded(config)
                        : new ReplayResults(against.apply(how == RunMode.SANDBOX ? replay.running(runs) : replay));
                studio.work().onUi(() -> {
                    if (mine == generation) {
                        show(fresh);
                    } else {
                        fresh.close();
                    }
                });
                var findings = new RunFindings();
                fresh.run(recording, step -> findings.add(step.trace()), reuseFrom);
                return () -> finish(new FinishedReplay(fresh, recording, findings.findings()), repeatable);
            } catch (InputException e) {
                return () -> {
                    show(null);
                    problem.set(String.valueOf(e.getMessage()));
                };
            }
        };
        cancel = studio.work()
                .start("Replaying", job, Runnable::run, () -> running.set(running.get() && mine != generation));
    }

    private void finish(FinishedReplay finished, boolean repeatable) {
        if (repeatable) {
            if (reusable != null) {
                reusable.results().close();
            }
            reusable = finished;
        }
        complete.set(finished);
    }

    private void show(@Nullable ReplayResults next) {
        ReplayResults old = results.get();
        complete.set(null);
        results.set(next);
        if (old != null && (reusable == null || !reusable.results().equals(old))) {
            old.close();
        }
    }
}
