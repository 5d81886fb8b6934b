package dev.hookstudio.ui;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.OutputFile;
import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.config.draft.Saver;
import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Places;
import dev.hookstudio.recording.library.ProjectRecordings;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Pointer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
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
    private final SnapshotRefresher refresher;
    private final IntegerProperty revision = new SimpleIntegerProperty();
    private final HandlerSelection selection;
    private final ObjectProperty<@Nullable Trace> shownTrace = new SimpleObjectProperty<>();
    private final SandboxOptions runOptions;

    /** Reads the project, which takes time: call it off the UI thread. Nothing is run. */
    public Studio(Places places, Services services) {
        this.places = places;
        this.services = services;
        this.drafts = new Drafts(places, services.home());
        this.runOptions = new SandboxOptions(places.project(), services);
        this.refresher = new SnapshotRefresher(places, services, drafts, this::draftsChanged);
        this.selection = new HandlerSelection(drafts, refresher.snapshot());
    }

    /** Cancels all work and deletes the draft journal. By now the user has saved or discarded the drafts. */
    public void close() {
        work().cancelAll();
        attempt(refresher::close);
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
        return refresher.snapshot();
    }

    public Configuration config() {
        return snapshot().get().config();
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
        return refresher.isFresh();
    }

    /** Calls back whenever a snapshot has other settings or scripts than the one before. */
    public void onHooksChanged(Runnable action) {
        snapshot().subscribe((old, now) -> {
            if (!old.stamp().hooks().equals(now.stamp().hooks())) {
                action.run();
            }
        });
    }

    public HandlerSelection selection() {
        return selection;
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
        refresher.edited();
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
        refresher.saveBegan();
        BackgroundJobs.Task<Runnable> write = () -> {
            new Saver(places, services.home()).saveAll(chosen, draft -> work().onUi(() -> drafts.saved(draft)));
            return then;
        };
        work().start("", write, Runnable::run, refresher::saveEnded);
    }

    /** Holds back changes on disk that would alter a field, while that field has the focus. */
    public void hold(Supplier<OutsideChanges.Hold> field, boolean focused) {
        refresher.hold(field, focused);
    }

    /** Runs an action once drafts and snapshot have caught up with the disk, even in a field that has the focus. */
    public void whenFresh(Runnable action) {
        refresher.whenFresh(action);
    }

    /** Looks for changes on disk, in the background. */
    public void refresh() {
        refresher.refresh();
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

    private void draftsChanged() {
        selection.followDrafts();
        revision.set(revision.get() + 1);
    }
}
