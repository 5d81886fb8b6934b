package dev.hookstudio.ui;

import dev.hookstudio.config.draft.Draft;
import dev.hookstudio.config.draft.DraftJournal;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.model.Places;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Keeps a project's drafts and snapshot in step with the disk, and its journal in step with the drafts. */
final class SnapshotRefresher {
    private record DiskReading(Drafts drafts, OutsideChanges changes, Snapshot snapshot) {}

    private final Places places;
    private final Studio.Services services;
    private final Drafts drafts;
    private final DraftJournal journal;
    private final Runnable onDraftsChanged;
    private final ObjectProperty<Snapshot> snapshot;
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

    /** Brings back the drafts of an earlier run, and takes the first snapshot on this thread. */
    SnapshotRefresher(Places places, Studio.Services services, Drafts drafts, Runnable onDraftsChanged) {
        this.places = places;
        this.services = services;
        this.drafts = drafts;
        this.onDraftsChanged = onDraftsChanged;
        this.journal = new DraftJournal(services.home(), places.project());
        drafts.change(step -> journal.read().forEach(step::adopt));
        this.journaled = drafts.all();
        this.snapshot = new SimpleObjectProperty<>(readDisk(drafts, null, null).snapshot());
    }

    ReadOnlyObjectProperty<Snapshot> snapshot() {
        return snapshot;
    }

    boolean isFresh() {
        return fresh;
    }

    void close() {
        closed = true;
        journal.close();
    }

    void edited() {
        generation++;
        fresh = false;
        onDraftsChanged.run();
        refresh();
    }

    /** The disk is not read while files are being saved, since it would be half old and half new. */
    void saveBegan() {
        saves++;
        generation++;
    }

    void saveEnded() {
        saves--;
        edited();
    }

    void hold(Supplier<OutsideChanges.Hold> field, boolean focused) {
        if (focused || field.equals(hold)) {
            hold = focused ? field : null;
            drafts.endBurst();
            generation++;
            refresh();
        }
    }

    void whenFresh(Runnable action) {
        whenFresh.add(action);
        generation++;
        refresh();
    }

    /** Takes a new snapshot in the background. Only one is taken at a time, and it is dropped if there was an edit meanwhile. */
    void refresh() {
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
        services.work().start("", job, done, () -> {
            reading = false;
            if (readAgain) {
                refresh();
            }
        });
    }

    private DiskReading readDisk(Drafts drafts, OutsideChanges.@Nullable Hold hold, @Nullable Snapshot earlier) {
        OutsideChanges changes = drafts.catchUp(hold);
        Snapshot taken = Snapshot.take(places, services.home(), drafts.all(), changes, earlier);
        taken.config().files().forEach(file -> drafts.read(file.path()));
        return new DiskReading(drafts, changes, taken);
    }

    private void publish(DiskReading read) {
        fresh = true;
        if (drafts.follow(read.drafts())) {
            onDraftsChanged.run();
        }
        if (!read.snapshot().stamp().equals(snapshot.get().stamp())) {
            snapshot.set(read.snapshot());
        }
        for (Path file : read.changes().merged()) {
            services.messages().accept(places.show(file) + " changed on disk. Your draft now holds both changes.");
        }
        List<Runnable> waiting = List.copyOf(whenFresh);
        whenFresh.clear();
        waiting.forEach(Runnable::run);
    }
}
