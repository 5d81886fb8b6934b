package dev.hookstudio.sync;

import dev.hookstudio.config.FileView;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.protect.ProtectionFile;
import dev.hookstudio.sync.PartStamp.SyncedKind;
import dev.hookstudio.sync.SharedPart.SharedFile;
import dev.hookstudio.sync.SharedPart.SharedHandler;
import dev.hookstudio.sync.SyncChange.SyncAction;
import dev.hookstudio.text.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What it takes to bring this project in step with another. Making a plan only reads. */
public final class SyncPlan {
    public static final String WAY_OUT = "Undo an edit or make it in the other project too, and rename or remove"
            + " what is in the way. Then sync again.";

    private final SyncedProject project;
    private final SyncOffer offer;
    private final SyncRecord record;
    private final String source;
    private final List<PartStamp> earlier;
    private final Map<PartStamp, SharedPart> here = new LinkedHashMap<>();

    private final List<SharedPart> added = new ArrayList<>();
    private final List<SharedPart> removed = new ArrayList<>();
    private final Set<PartStamp> taken = new LinkedHashSet<>();
    private final List<String> conflicts = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private SyncPlan(SyncedProject project, SyncOffer offer) {
        this.project = project;
        this.offer = offer;
        this.record = SyncRecord.read(project);
        this.source = record.nameOf(offer);
        this.earlier = record.takenFrom(source);
    }

    /** Throws if either project cannot be read, or the other one shares nothing. */
    public static SyncPlan of(FileView view, Path from) {
        var other = new SyncedProject(new FileView(view.places().withProject(otherFolder(view, from)), Overlay.NONE));
        var plan = new SyncPlan(new SyncedProject(view), SyncOffer.of(other));
        // A wrong or empty checkout must not remove all that was taken.
        if (plan.offer.parts().isEmpty() && !other.view.isFile(other.places.settings(Layer.PROJECT))) {
            throw new InputException(
                    from + ": has no " + SharedPart.SETTINGS + " and no cases, so there is nothing to take");
        }
        plan.readHere();
        plan.earlier.forEach(plan::checkUnedited);
        plan.offer.parts().values().forEach(plan::take);
        plan.dropWhatIsGone();
        plan.noteWhatStaysBehind();
        return plan;
    }

    /** The name under which the other project is recorded. */
    public String source() {
        return source;
    }

    public List<SyncChange> changes() {
        Stream<SyncChange> arriving = added.stream()
                .map(SharedPart::stamp)
                .map(stamp -> new SyncChange(
                        earlier.stream()
                                        .anyMatch(old ->
                                                old.hasSameName(stamp) && (old.isExclusive() || !taken.contains(old)))
                                ? SyncAction.UPDATE
                                : SyncAction.ADD,
                        stamp));
        Stream<SyncChange> leaving = removed.stream()
                .map(SharedPart::stamp)
                .filter(old -> added.stream().noneMatch(part -> part.stamp().hasSameName(old)))
                .map(old -> new SyncChange(SyncAction.REMOVE, old));
        return Stream.concat(arriving, leaving).toList();
    }

    /** A sentence for each thing here that the sync would harm. If there is one, nothing can be drafted. */
    public List<String> conflicts() {
        return conflicts;
    }

    /** What is not taken or not removed, and why. */
    public List<String> notes() {
        return notes;
    }

    public void draft(Drafts.UndoStep step) {
        if (!conflicts.isEmpty()) {
            throw new InputException("Nothing was written: " + String.join("; ", conflicts) + ". " + WAY_OUT);
        }
        // Adding comes first, so that a list which gets new entries is not removed and made again elsewhere.
        added.forEach(part -> part.add(step, project.places));
        removed.forEach(part -> part.remove(step, project.places));
        // The script denies every call while its list is missing, so an empty one travels too.
        for (ProtectionFile list : offer.source().lists()) {
            Path own = project.path(offer.source().name(list.path()));
            if (step.text(own).isEmpty()) {
                step.write(own, offer.source().view.readStrictly(list.path()).orElseThrow());
            }
        }
        record.draft(step, project.places, source, taken);
    }

    private static Path otherFolder(FileView view, Path from) {
        try {
            if (!Files.isDirectory(from)) {
                throw new InputException(from + ": no such folder");
            }
            if (Files.isSameFile(from, view.places().project())) {
                throw new InputException(from + ": is this project. Name the one to take hooks from");
            }
            return from.toRealPath();
        } catch (IOException e) {
            throw InputException.of(from, e);
        }
    }

    private void readHere() {
        Stream<SharedPart> files = Stream.concat(earlier.stream(), offer.parts().keySet().stream())
                .filter(stamp -> stamp.kind() == SyncedKind.FILE)
                .flatMap(stamp -> project.file(project.path(stamp.file())).stream());
        Stream.concat(project.entries(), files).forEach(part -> here.put(part.stamp(), part));
    }

    /** An edit that the other project has made too is no conflict. */
    private void checkUnedited(PartStamp old) {
        if (here.containsKey(old)) {
            return;
        }
        List<PartStamp> versions =
                versionsHere(old).filter(one -> !earlier.contains(one)).toList();
        if (!offer.parts().keySet().containsAll(versions)) {
            conflicts.add(old.title() + " was edited here");
        } else if (versions.isEmpty() && offer.parts().keySet().stream().anyMatch(old::hasSameName)) {
            conflicts.add(old.title() + " was " + (old.isExclusive() ? "" : "edited or ") + "removed here");
        }
    }

    private void take(SharedPart part) {
        PartStamp stamp = part.stamp();
        boolean takenBefore = earlier.stream().anyMatch(stamp::hasSameName);
        if (here.containsKey(stamp)) {
            // What the project had by itself stays its own, and no later sync removes it.
            if (earlier.contains(stamp) || replacesTaken(stamp) || record.isTakenFromAnother(source, stamp)) {
                taken.add(stamp);
            }
            if (part instanceof SharedFile file
                    && file.executable()
                    && here.get(stamp) instanceof SharedFile mine
                    && !mine.executable()) {
                added.add(new SharedFile(stamp, mine.text(), true));
            }
        } else if (!stamp.isExclusive() || versionsHere(stamp).allMatch(this::isOnlyFromSource)) {
            added.add(part);
            taken.add(stamp);
        } else if (!takenBefore && offer.yields(stamp)) {
            notes.add(stamp.title() + " is not taken, since this project has its own.");
        } else if (!takenBefore || versionsHere(stamp).anyMatch(earlier::contains)) {
            conflicts.add(stamp.title() + " is here already, and differs");
        }
    }

    /** Whether both projects have changed something that was taken into this. */
    private boolean replacesTaken(PartStamp stamp) {
        return earlier.stream().anyMatch(old -> old.hasSameName(stamp) && !here.containsKey(old));
    }

    private void dropWhatIsGone() {
        List<SharedPart> gone = earlier.stream()
                .filter(old -> !taken.contains(old) && isOnlyFromSource(old))
                .filter(old -> !old.isExclusive() || taken.stream().noneMatch(old::hasSameName))
                .flatMap(old -> Stream.ofNullable(here.get(old)))
                .toList();
        if (gone.isEmpty()) {
            return;
        }
        List<SharedPart> leaving = gone.stream()
                .filter(part -> !enforcesOwnProtections(part, gone))
                .toList();
        List<Handler> staying = Configuration.load(project.places, project.view.overlay()).handlers().stream()
                .filter(handler -> {
                    SharedPart part = SharedHandler.of(handler, project.places);
                    return handler.layer() != Layer.PROJECT
                            || (!offer.parts().containsKey(part.stamp())
                                    && leaving.stream().map(SharedPart::stamp).noneMatch(part.stamp()::equals));
                })
                .toList();
        var needed = new NeededFiles(project, staying);
        for (SharedPart part : gone) {
            if (!leaving.contains(part)
                    || (part instanceof SharedFile
                            && needed.contains(project.path(part.stamp().file())))) {
                notes.add(part.stamp().title() + " is gone from " + source + ", but stays since this project uses it.");
            } else {
                removed.add(part);
            }
        }
    }

    /** Whether it is a handler that reads a list in which protections stay, and that no new handler replaces. */
    private boolean enforcesOwnProtections(SharedPart part, List<SharedPart> gone) {
        if (!(part instanceof SharedHandler shared) || taken.stream().anyMatch(part.stamp()::hasSameName)) {
            return false;
        }
        var loaded = new NeededFiles(project, List.of(shared.handler()));
        return here.values().stream()
                .filter(row -> row.stamp().kind() == SyncedKind.PROTECTION && !gone.contains(row))
                .filter(row -> !taken.contains(row.stamp()))
                .anyMatch(row -> loaded.contains(project.path(row.stamp().file())));
    }

    private void noteWhatStaysBehind() {
        offer.loaded().leftBehind.stream()
                .map(offer.source()::name)
                .filter(name -> !project.view.isFile(project.places.project().resolve(name)))
                .forEach(name ->
                        notes.add(name + " is not taken, though a handler loads it. Provide this project's own."));
        offer.source().variables().stream()
                .filter(name -> offer.loaded().variables.contains(name)
                        && !project.variables().contains(name))
                .forEach(name -> notes.add(
                        "The variable " + name + " is not taken, though a handler reads it. Set it under \"env\"."));
    }

    private Stream<PartStamp> versionsHere(PartStamp stamp) {
        return here.keySet().stream().filter(stamp::hasSameName);
    }

    private boolean isOnlyFromSource(PartStamp stamp) {
        return earlier.contains(stamp) && !record.isTakenFromAnother(source, stamp);
    }
}
