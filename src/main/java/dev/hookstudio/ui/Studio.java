package dev.hookstudio.ui;

import dev.hookstudio.config.Configuration;
import dev.hookstudio.config.Draft;
import dev.hookstudio.config.DraftJournal;
import dev.hookstudio.config.Drafts;
import dev.hookstudio.config.Parking;
import dev.hookstudio.config.Preferences;
import dev.hookstudio.config.StudioHome;
import dev.hookstudio.dispatch.HandlerRunner;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.Runners;
import dev.hookstudio.sandbox.Sandbox;
import dev.hookstudio.text.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One open project: the state that its screens share. It has no widgets, and belongs to the UI thread. */
public final class Studio {
    private static final long POLL_MILLIS = 1_000;

    /** What stays the same from project to project. */
    public record Services(StudioHome home, Sandbox sandbox, Work work, Consumer<String> messages) {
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
    private final ObjectProperty<@Nullable Handler> selected = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable Trace> shownTrace = new SimpleObjectProperty<>();
    private final ObjectProperty<Grants> grants;
    private final BooleanProperty unsandboxed = new SimpleBooleanProperty();
    private final BlockingQueue<Edition> editions = new LinkedBlockingQueue<>();
    private final Thread reader = new Thread(this::keepReading, "reader");
    private final List<Runnable> whenFresh = new ArrayList<>();
    private final boolean recovered;

    private record Edition(int revision, List<Draft> drafts) {}

    /** Reads the project, which takes time: call it off the UI thread. Nothing is run. */
    public Studio(Places places, Services services) {
        this.places = places;
        this.services = services;
        this.drafts = new Drafts(places, services.home());
        this.journal = new DraftJournal(services.home(), places.project());
        drafts.change(step -> journal.read().forEach(step::adopt));
        this.recovered = !drafts.all().isEmpty();
        this.grants = new SimpleObjectProperty<>(services.preferences().grants(places.project()));
        this.snapshot = new SimpleObjectProperty<>(Snapshot.take(places, services.home(), drafts.all(), null));
    }

    /** Begins to follow the files on disk. */
    public void start() {
        editions.add(new Edition(0, drafts.all()));
        reader.setDaemon(true);
        reader.start();
        if (recovered) {
            tell("Unsaved changes from last time are back. Undo drops them.");
        }
    }

    /** Ends all work, and forgets the drafts: the user has saved them or given them up. */
    public void close() {
        reader.interrupt();
        work().cancelAll();
        attempt(journal::close);
    }

    public Places places() {
        return places;
    }

    public Services services() {
        return services;
    }

    public Work work() {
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

    /** Goes up at once with each change to the drafts. The snapshot follows a moment later. */
    public ReadOnlyIntegerProperty revision() {
        return revision;
    }

    /** The handler that all screens have selected. */
    public ObjectProperty<@Nullable Handler> selected() {
        return selected;
    }

    /** The trace that was last put on screen. */
    public ObjectProperty<@Nullable Trace> shownTrace() {
        return shownTrace;
    }

    public ReadOnlyObjectProperty<Grants> grants() {
        return grants;
    }

    public void grant(Grants granted) {
        if (attempt(() -> services.preferences().setGrants(places.project(), granted))) {
            grants.set(granted);
        }
    }

    /** Set only by the user's consent, and never stored. */
    public BooleanProperty unsandboxed() {
        return unsandboxed;
    }

    public HandlerRunner.Factory runners() {
        return runners(null);
    }

    public HandlerRunner.Factory runners(@Nullable Path modelProgram) {
        return new Runners(unsandboxed.get() ? null : services.sandbox(), grants.get(), modelProgram);
    }

    /** Changes drafts as one step of undo. A refusal is shown to the user, and gives false. */
    public boolean edit(Consumer<Drafts.Step> change) {
        return withDrafts(all -> all.change(change));
    }

    /** Undoes, redoes, saves or changes drafts, and then brings every screen up to date. */
    public boolean withDrafts(Consumer<Drafts> action) {
        boolean done = attempt(() -> action.accept(drafts));
        revision.set(revision.get() + 1);
        editions.add(new Edition(revision.get(), drafts.all()));
        return done;
    }

    /** Runs an action once the snapshot has caught up with the change that was just made. */
    public void afterRefresh(Runnable action) {
        whenFresh.add(action);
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

    private void keepReading() {
        try {
            Edition edition = editions.take();
            List<Draft> journaled = edition.drafts();
            Snapshot latest = snapshot.get();
            while (true) {
                Edition next = editions.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                for (; next != null; next = editions.poll()) {
                    edition = next;
                }
                latest = read(edition, latest, !edition.drafts().equals(journaled));
                journaled = edition.drafts();
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private Snapshot read(Edition edition, Snapshot earlier, boolean edited) {
        Snapshot latest = earlier;
        try {
            Snapshot taken = Snapshot.take(places, services.home(), edition.drafts(), earlier);
            latest = taken;
            work().onUi(() -> publish(taken, edition.revision()));
            if (edited) {
                journal.write(edition.drafts());
            }
        } catch (InputException e) {
            if (!reader.isInterrupted()) {
                work().onUi(() -> tell(String.valueOf(e.getMessage())));
            }
        }
        return latest;
    }

    private void publish(Snapshot taken, int ofRevision) {
        if (ofRevision != revision.get()) {
            return;
        }
        Handler chosen = selected.get();
        if (!taken.stamp().equals(snapshot.get().stamp())) {
            snapshot.set(taken);
            Stream<Handler> all = Stream.concat(
                    taken.config().handlers().stream(), taken.parked().stream().map(Parking.Parked::handler));
            if (chosen != null) {
                selected.set(all.filter(chosen::equals)
                        .findFirst()
                        .or(() -> taken.config().handlers().stream()
                                .filter(chosen::standsAt)
                                .findFirst())
                        .orElse(null));
            }
        }
        List<Runnable> waiting = List.copyOf(whenFresh);
        whenFresh.clear();
        waiting.forEach(Runnable::run);
    }
}
