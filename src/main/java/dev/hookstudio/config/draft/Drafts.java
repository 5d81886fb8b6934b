package dev.hookstudio.config.draft;

import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The unsaved changes to a project's files, with one undo history for all of them. Not thread-safe.
 * Files are cached until {@link #catchUp}.
 */
public final class Drafts {
    private final DiskCache disk;
    private final Saver saver;
    private final UndoHistory history = new UndoHistory();
    private DraftSet current = DraftSet.EMPTY;

    public Drafts(Places places, StudioHome home) {
        this(new DiskCache(new FileView(places, Overlay.NONE)), new Saver(places, home));
    }

    private Drafts(DiskCache disk, Saver saver) {
        this.disk = disk;
        this.saver = saver;
    }

    /** The same drafts without their history, for another thread. */
    public Drafts copy() {
        var copy = new Drafts(disk.copy(), saver);
        copy.current = current;
        return copy;
    }

    /** Caches the files that a copy has read and this has not. */
    public void learnFrom(Drafts copy) {
        disk.addMissing(copy.disk);
    }

    /** Takes a reloaded copy's state, and returns whether anything changed. Only valid with no edit since the copy. */
    public boolean follow(Drafts copy) {
        boolean differs = disk.updateFrom(copy.disk) || !current.equals(copy.current);
        current = copy.current;
        return differs;
    }

    public List<Draft> all() {
        return List.copyOf(current.drafts().values());
    }

    public boolean has(Path file) {
        return current.drafts().containsKey(file);
    }

    /** Whether {@link #text} can answer without the disk. */
    public boolean knows(Path file) {
        return has(file) || disk.has(file);
    }

    /** Reads a file now, so that editing it later does not have to. */
    public void read(Path file) {
        disk.get(file);
    }

    public Optional<String> text(Path file) {
        return text(current.drafts(), file);
    }

    /** The file without its draft, as it was last read. */
    public Optional<String> savedText(Path file) {
        return disk.get(file).readable();
    }

    /** The file, and those whose drafts are discarded with it. */
    public Set<Path> tiedTo(Path file) {
        return current.tiedTo(file);
    }

    public Overlay overlay() {
        return Draft.overlay(all());
    }

    /** Makes several changes one step of undo. If one of them is refused, none is made. */
    public void change(Consumer<UndoStep> changes) {
        change("", changes);
    }

    /** Changes with the same non-empty name share a step until {@link #endBurst}, so typing is not undone key by key. */
    public void change(String name, Consumer<UndoStep> changes) {
        var step = new UndoStep();
        changes.accept(step);
        step.next.values().removeIf(this::changesNothing);
        if (step.next.equals(current.drafts())) {
            return;
        }
        history.add(current, name);
        current = current.after(step.next);
    }

    public void endBurst() {
        history.endBurst();
    }

    /** The changes of one step. */
    public final class UndoStep {
        private final Map<Path, Draft> next = new TreeMap<>(current.drafts());

        public Optional<String> text(Path file) {
            return Drafts.this.text(next, file);
        }

        public void write(Path file, String text) {
            Draft old = draftOf(file);
            next.put(file, new Draft(file, old.base(), text, old.executable()));
        }

        /** Changes a JSON or Markdown file. A missing file is created. */
        public void edit(Path file, UnaryOperator<Document> change) {
            String blank = Document.Syntax.of(file) == Document.Syntax.JSON ? "{}\n" : "";
            write(file, Documents.edit(file, text(file).orElse(blank), change));
        }

        public void delete(Path file) {
            Draft old = draftOf(file);
            next.put(file, new Draft(file, old.base(), "", old.executable(), true));
        }

        public void makeExecutable(Path file) {
            Draft old = draftOf(file);
            next.put(file, new Draft(file, old.base(), old.text(), true));
        }

        /** Drops a draft, and those that are tied to it. */
        public void discard(Path file) {
            next.keySet().removeAll(tiedTo(file));
        }

        /** Adds a draft that was made elsewhere, such as in an earlier run of the studio. */
        public void adopt(Draft draft) {
            next.put(draft.file(), draft);
        }

        /** Keeps the draft although the file has changed on disk: the user has seen the difference. */
        public void rebase(Path file, @Nullable String shown) {
            next.put(file, draftOf(file).withBase(shown));
        }

        private Draft draftOf(Path file) {
            Draft known = next.get(file);
            return known != null ? known : disk.get(file).draft(file);
        }
    }

    public boolean canUndo() {
        return history.canUndo();
    }

    public boolean canRedo() {
        return history.canRedo();
    }

    public void undo() {
        history.undo(current).ifPresent(this::restore);
    }

    public void redo() {
        history.redo(current).ifPresent(this::restore);
    }

    /** Rereads every known file and merges outside changes into the drafts. This adds no undo step. */
    public OutsideChanges catchUp(OutsideChanges.@Nullable Hold hold) {
        Map<Path, Draft> next = new TreeMap<>(current.drafts());
        OutsideChanges changes = disk.reread(next, hold);
        next.values().removeIf(this::changesNothing);
        current = current.with(next);
        return changes;
    }

    /** Saves every draft on this thread. */
    public void saveAll() {
        saver.saveAll(all(), this::saved);
    }

    /** Records that a draft was saved. Later typing stays a draft, and undo restores older text as a draft. */
    public void saved(Draft saved) {
        disk.saved(saved);
        history.replaceAll(state -> afterSave(state, saved));
        current = afterSave(current, saved);
        endBurst();
    }

    private DraftSet afterSave(DraftSet state, Draft saved) {
        Path file = saved.file();
        String base = saved.base();
        Map<Path, Draft> next = new TreeMap<>(state.drafts());
        Draft then = next.getOrDefault(file, Draft.unchanged(file, base, saved.executable()));
        // Older drafts lack the outside changes merged since, and undo must not revert those.
        String written = saved.content().orElse(null);
        next.put(
                file,
                then.mergedWith(base).map(draft -> draft.withBase(written)).orElse(then));
        next.values().removeIf(draft -> draft.file().equals(file) && changesNothing(draft));
        return state.with(next);
    }

    private boolean changesNothing(Draft draft) {
        return draft.content().equals(Optional.ofNullable(draft.base()))
                && (draft.deleted()
                        || !draft.executable()
                        || disk.get(draft.file()).executable());
    }

    private Optional<String> text(Map<Path, Draft> drafts, Path file) {
        Draft draft = drafts.get(file);
        return draft != null ? draft.content() : savedText(file);
    }

    private void restore(DraftSet target) {
        Map<Path, Draft> next = new TreeMap<>(target.drafts());
        // Undo must not revert changes that others made on disk.
        next.replaceAll((file, draft) -> draft.equals(current.drafts().get(file))
                ? draft
                : draft.mergedWith(disk.get(file).text()).orElse(draft));
        next.values().removeIf(this::changesNothing);
        current = new DraftSet(current.drafts(), target.ties()).after(next);
    }
}
