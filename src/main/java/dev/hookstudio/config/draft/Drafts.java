package dev.hookstudio.config.draft;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.config.Documents;
import dev.hookstudio.config.FileView;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Document;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The unsaved changes to a project's files, with one undo history for all of them. Not thread-safe.
 * Files are cached until {@link #catchUp}, so an edit starts from what the user saw and needs no disk access.
 */
public final class Drafts {
    private static final int UNDO_STEPS = 200;

    private final FileView disk;
    private final Saver saver;
    private final Map<Path, DiskFile> seen = new HashMap<>();
    private final Deque<DraftSet> undo = new ArrayDeque<>();
    private final Deque<DraftSet> redo = new ArrayDeque<>();
    private DraftSet current = DraftSet.EMPTY;
    private String openStep = "";

    public Drafts(Places places, StudioHome home) {
        this(new FileView(places, Overlay.NONE), new Saver(places, home));
    }

    private Drafts(FileView disk, Saver saver) {
        this.disk = disk;
        this.saver = saver;
    }

    /** The same drafts without their history, for another thread. */
    public Drafts copy() {
        var copy = new Drafts(disk, saver);
        copy.seen.putAll(seen);
        copy.current = current;
        return copy;
    }

    /** Caches the files that a copy has read and this has not. */
    public void learnFrom(Drafts copy) {
        copy.seen.forEach(seen::putIfAbsent);
    }

    /** Takes a reloaded copy's state, and returns whether anything changed. Only valid with no edit since the copy. */
    public boolean follow(Drafts copy) {
        boolean differs = !current.equals(copy.current) || !seen.entrySet().containsAll(copy.seen.entrySet());
        seen.putAll(copy.seen);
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
        return has(file) || seen.containsKey(file);
    }

    /** Reads a file now, so that editing it later does not have to. */
    public void read(Path file) {
        onDisk(file);
    }

    public Optional<String> text(Path file) {
        return text(current.drafts(), file);
    }

    /** The file without its draft, as it was last read. */
    public Optional<String> savedText(Path file) {
        return onDisk(file).readable();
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
        if (name.isEmpty() || !name.equals(openStep)) {
            undo.push(current);
        }
        if (undo.size() > UNDO_STEPS) {
            undo.removeLast();
        }
        redo.clear();
        openStep = name;
        current = current.after(step.next);
    }

    public void endBurst() {
        openStep = "";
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
            return known != null ? known : onDisk(file).draft(file);
        }
    }

    public boolean canUndo() {
        return !undo.isEmpty();
    }

    public boolean canRedo() {
        return !redo.isEmpty();
    }

    public void undo() {
        moveInHistory(undo, redo);
    }

    public void redo() {
        moveInHistory(redo, undo);
    }

    /** Rereads every known file and merges outside changes into the drafts. This adds no undo step. */
    public OutsideChanges catchUp(OutsideChanges.@Nullable Hold hold) {
        var changes = new OutsideChanges(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Map<Path, Draft> next = new TreeMap<>(current.drafts());
        for (Path file : Stream.concat(next.keySet().stream(), seen.keySet().stream())
                .distinct()
                .toList()) {
            DiskFile now = DiskFile.read(disk, file);
            Draft draft = next.get(file);
            Optional<Draft> merged = Optional.ofNullable(draft)
                    .filter(any -> now.refusal().isEmpty())
                    .flatMap(mine -> mine.mergedWith(now.text()));
            String shown = draft != null
                    ? draft.text()
                    : requireNonNullElse(onDisk(file).text(), "");
            String incoming =
                    draft != null ? merged.map(Draft::text).orElse(shown) : requireNonNullElse(now.text(), "");
            if (hold != null
                    && hold.file().equals(file)
                    && !incoming.equals(shown)
                    && hold.isDisturbedBy().test(incoming)) {
                changes.held().add(draft != null ? draft : new Draft(file, shown, shown, now.executable()));
                continue;
            }
            seen.put(file, now);
            if (merged.isPresent()) {
                next.put(file, merged.get());
            } else if (draft != null) {
                changes.conflicts().add(draft);
            }
            if (draft != null && !incoming.equals(shown)) {
                changes.merged().add(file);
            }
        }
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
        seen.put(saved.file(), new DiskFile(saved.content().orElse(null), saved.executable() && !saved.deleted(), ""));
        for (Deque<DraftSet> history : List.of(undo, redo)) {
            List<DraftSet> states =
                    history.stream().map(state -> afterSave(state, saved)).toList();
            history.clear();
            history.addAll(states);
        }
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
                        || onDisk(draft.file()).executable());
    }

    private Optional<String> text(Map<Path, Draft> drafts, Path file) {
        Draft draft = drafts.get(file);
        return draft != null ? draft.content() : savedText(file);
    }

    private DiskFile onDisk(Path file) {
        return seen.computeIfAbsent(file, key -> DiskFile.read(disk, file));
    }

    private void moveInHistory(Deque<DraftSet> from, Deque<DraftSet> to) {
        if (!from.isEmpty()) {
            to.push(current);
            DraftSet target = from.pop();
            Map<Path, Draft> next = new TreeMap<>(target.drafts());
            // Undo must not revert changes that others made on disk.
            next.replaceAll((file, draft) -> draft.equals(current.drafts().get(file))
                    ? draft
                    : draft.mergedWith(onDisk(file).text()).orElse(draft));
            next.values().removeIf(this::changesNothing);
            current = new DraftSet(current.drafts(), target.ties()).after(next);
            endBurst();
        }
    }
}
