package dev.hookstudio.ui;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.OutputFile;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.DraftJournal;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.config.draft.Saver;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One open project: the state that its screens share. It has no widgets, and belongs to the UI thread. */
public final class Studio {

    /** Services that outlive a project. */
    public record Services(StudioHome home, Sandbox sandbox, BackgroundJobs work, Consumer<String> messages) {
        public Preferences preferences() {
            return new Preferences(home);
        }
    }

    private final Places places;
    private final Services services;
    private final Drafts drafts;
    private final DraftJournal journal;
    private final ObjectProperty<Snapshot> snapshot;
    private final IntegerProperty revision = new SimpleIntegerProperty();
    private final HandlerSelection selection;
    private final ObjectProperty<@Nullable Trace> shownTrace = new SimpleObjectProperty<>();
    private final SandboxOptions runOptions;
    private final List<Runnable> whenFresh = new ArrayList<>();

    private @Nullable Supplier<OutsideChanges.Hold> hold;
    private List<Draft> journaled;
    /** Incremented to discard the result of a disk read that is still running. */
    private int generation;

    private int saves;
    private boolean reading;
    private boolean readAgain;
    private boolean fresh = true;
    private boolean closed;

    private record DiskReading(Drafts drafts, OutsideChanges changes, Snapshot snapshot) {}

    /** Reads the project, which takes time: call it off the UI thread. Nothing is run. */
    public Studio(Places places, Services services) {
        this.places = places;
        this.services = services;
        this.drafts = new Drafts(places, services.home());
        this.journal = new DraftJournal(services.home(), places.project());
        drafts.change(step -> journal.read().forEach(step::adopt));

        this.runOptions = new SandboxOptions(places.project(), services);
        this.journaled = drafts.all();
        this.selection = new HandlerSelection(drafts);
        this.snapshot = new SimpleObjectProperty<>(readDisk(drafts, null, null).snapshot());
    }

    /** Cancels all work and deletes the draft journal. By now the user has saved or discarded the drafts. */
    public void close() {
        closed = true;
        work().cancelAll();
        attempt(journal::close);
    }

    public Places places() {
        return places;
    }

    public Services services() {
        return services;
    }

    public ProjectRecordings recordings() {
        return new ProjectRecordings(places, services.home());
    }

    public BackgroundJobs work() {
        return services.work();
    }

    public ReadOnlyObjectProperty<Snapshot> snapshot() {
        return snapshot;
    }

    public Configuration config() {
        return snapshot.get().config();
    }

    /** For reading. Changes go through {@link #edit} or {@link #withDrafts}. */
    public Drafts drafts() {
        return drafts;
    }

    /** Incremented on each change to the drafts. The snapshot follows a moment later. */
    public ReadOnlyIntegerProperty revision() {
        return revision;
    }

    /** Whether the snapshot has caught up with the drafts. */
    public boolean isFresh() {
        return fresh;
    }

    /** Calls back whenever a snapshot has other settings or scripts than the one before. */
    public void onHooksChanged(Runnable action) {
        snapshot.subscribe((old, now) -> {
            if (!old.stamp().hooks().equals(now.stamp().hooks())) {
                action.run();
            }
        });
    }

    /** The handler that all screens have selected, as the drafts have it now. */
    public ReadOnlyObjectProperty<@Nullable Handler> selected() {
        return selection.handler;
    }

    /** Incremented when another handler is selected, but not when the selected one is edited. */
    public ReadOnlyIntegerProperty selectionChanges() {
        return selection.selectionChanges;
    }

    public boolean canEditSelected() {
        return selection.isLive();
    }

    public void select(@Nullable Handler handler) {
        selection.pick(handler, snapshot.get());
    }

    /** Selects the last handler of a file's draft that passes a test. */
    public void select(Source source, Predicate<Handler> test) {
        selection.pick(source, test);
    }

    /** Parses a file's draft now, without waiting for a snapshot. */
    public HookFile parseDraft(Source source) {
        return selection.read(source);
    }

    /** Finds the selected handler in another version of its file. */
    public Function<String, Optional<Handler>> selectionTracker() {
        return selection.tracker();
    }

    /** The trace that was last put on screen. */
    public ObjectProperty<@Nullable Trace> shownTrace() {
        return shownTrace;
    }

    public SandboxOptions runOptions() {
        return runOptions;
    }

    /** Changes drafts as one undo step. If the edit is refused, shows why and returns false. */
    public boolean edit(Consumer<Drafts.UndoStep> change) {
        return withDrafts(all -> all.change(change));
    }

    /** Undoes, redoes or changes drafts, and then brings every screen up to date. */
    public boolean withDrafts(Consumer<Drafts> action) {
        boolean done = attempt(() -> action.accept(drafts));
        edited();
        return done;
    }

    /** Edits the selected handler; edits with the same burst name share an undo step. The change returns its new pointer. */
    public boolean editSelected(String burst, Function<Drafts.UndoStep, Pointer> change) {
        return withDrafts(all -> {
            var place = new AtomicReference<Pointer>();
            all.change(burst, step -> place.set(change.apply(step)));
            selection.movedTo(requireNonNull(place.get()));
        });
    }

    /** Like {@link #edit}, for a change that reads files which are not loaded yet. They are read off the UI thread first. */
    public void editInBackground(Consumer<Drafts.UndoStep> change, Runnable then) {
        preload(copy -> copy.change(change), () -> {
            if (edit(change)) {
                then.run();
            }
        });
    }

    /** Reads a file that is about to be shown. */
    public void read(Path file, Runnable then) {
        preload(copy -> copy.read(file), then);
    }

    /** Saves a change at once, unless its files have other unsaved changes. The action is told whether it was saved. */
    public void editAndSave(Consumer<Drafts.UndoStep> change, Consumer<Boolean> then) {
        List<Draft> before = drafts.all();
        editInBackground(change, () -> {
            List<Draft> made = drafts.all().stream()
                    .filter(draft -> !before.contains(draft))
                    .toList();
            Set<Path> alreadyEdited = before.stream().map(Draft::file).collect(Collectors.toSet());
            if (made.stream().map(Draft::file).anyMatch(alreadyEdited::contains)) {
                then.accept(false);
            } else {
                save(made, () -> then.accept(true));
            }
        });
    }

    /** The action runs only if all were saved. */
    public void save(List<Draft> chosen, Runnable then) {
        saves++;
        generation++;
        BackgroundJobs.Task<Runnable> write = () -> {
            new Saver(places, services.home()).saveAll(chosen, draft -> work().onUi(() -> drafts.saved(draft)));
            return then;
        };
        work().start("", write, Runnable::run, () -> {
            saves--;
            edited();
        });
    }

    /** Holds back changes on disk that would alter a field, while that field has the focus. */
    public void hold(Supplier<OutsideChanges.Hold> field, boolean focused) {
        if (focused || field.equals(hold)) {
            hold = focused ? field : null;
            drafts.endBurst();
            generation++;
            refresh();
        }
    }

    /** Runs an action once drafts and snapshot have caught up with the disk, even in a field that has the focus. */
    public void whenFresh(Runnable action) {
        whenFresh.add(action);
        generation++;
        refresh();
    }

    /** Takes a new snapshot in the background. Only one is taken at a time, and it is dropped if there was an edit meanwhile. */
    public void refresh() {
        readAgain = reading;
        if (reading || closed || saves > 0) {
            return;
        }
        reading = true;
        int began = generation;
        Drafts copy = drafts.copy();
        OutsideChanges.Hold held = hold == null || !whenFresh.isEmpty() ? null : hold.get();
        Snapshot earlier = snapshot.get();
        List<Draft> unsaved = drafts.all();
        boolean unjournaled = !unsaved.equals(journaled);
        journaled = unsaved;
        BackgroundJobs.Task<DiskReading> job = () -> {
            if (unjournaled) {
                journal.write(unsaved);
            }
            return readDisk(copy, held, earlier);
        };
        Consumer<DiskReading> done = read -> {
            if (began == generation && !closed) {
                publish(read);
            }
        };
        work().start("", job, done, () -> {
            reading = false;
            if (readAgain) {
                refresh();
            }
        });
    }

    /** Writes an export in the background, and then tells the user. The advice is appended to that message. */
    public void export(Path file, BackgroundJobs.Task<byte[]> content, String advice) {
        BackgroundJobs.Task<String> write = () -> {
            OutputFile.write(places, file, content.call());
            return "Wrote " + file + "." + advice;
        };
        work().start("Exporting", write, this::tell);
    }

    /** Shows a short message. */
    public void tell(String message) {
        services.messages().accept(message);
    }

    /** Runs an action, and shows the user why if it is refused. */
    public boolean attempt(Runnable action) {
        try {
            action.run();
            return true;
        } catch (InputException e) {
            tell(String.valueOf(e.getMessage()));
            return false;
        }
    }

    /** Runs an action on a copy of the drafts in the background, and keeps the files that it read. */
    private void preload(Consumer<Drafts> action, Runnable then) {
        Drafts copy = drafts.copy();
        BackgroundJobs.Task<Drafts> load = () -> {
            action.accept(copy);
            return copy;
        };
        work().start(load, loaded -> {
            drafts.learnFrom(loaded);
            then.run();
        });
    }

    private void edited() {
        generation++;
        fresh = false;
        selection.followDrafts();
        revision.set(revision.get() + 1);
        refresh();
    }

    private DiskReading readDisk(Drafts drafts, OutsideChanges.@Nullable Hold hold, @Nullable Snapshot earlier) {
        OutsideChanges changes = drafts.catchUp(hold);
        Snapshot taken = Snapshot.take(places, services.home(), drafts.all(), changes, earlier);
        taken.config().files().forEach(file -> drafts.read(file.path()));
        return new DiskReading(drafts, changes, taken);
    }

    private void publish(DiskReading read) {
        Snapshot before = snapshot.get();
        fresh = true;
        if (drafts.follow(read.drafts())) {
            selection.followDrafts();
            revision.set(revision.get() + 1);
        }
        if (!read.snapshot().stamp().equals(before.stamp())) {
            snapshot.set(read.snapshot());
            selection.follow(before, read.snapshot());
        }
        for (Path file : read.changes().merged()) {
            tell(places.show(file) + " changed on disk. Your draft now holds both changes.");
        }
        List<Runnable> waiting = List.copyOf(whenFresh);
        whenFresh.clear();
        waiting.forEach(Runnable::run);
    }
}
