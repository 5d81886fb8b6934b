package dev.hookstudio.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.model.Overlay;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.SyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The unsaved changes to a project's files, with one undo history for all of them. It belongs to one thread. */
public final class Drafts {
    private static final int UNDO_STEPS = 200;
    private static final Duration PAUSE = Duration.ofMillis(1500);

    private final FileView disk;
    private final Backups backups;
    private final Deque<Map<Path, Draft>> undo = new ArrayDeque<>();
    private final Deque<Map<Path, Draft>> redo = new ArrayDeque<>();
    private Map<Path, Draft> current = new TreeMap<>();
    private String run = "";
    private Instant lastChange = Instant.EPOCH;

    public Drafts(Places places, StudioHome home) {
        this.disk = new FileView(places, Overlay.NONE);
        this.backups = new Backups(home);
    }

    public List<Draft> all() {
        return List.copyOf(current.values());
    }

    public boolean has(Path file) {
        return current.containsKey(file);
    }

    public Optional<String> text(Path file) {
        return has(file) ? Optional.of(draft(file).text()) : disk.read(file);
    }

    public Overlay overlay() {
        return Draft.overlay(all());
    }

    /** Makes several changes one step of undo. If one of them is refused, none is made. */
    public void change(Consumer<Drafts.Step> changes) {
        change("", changes);
    }

    /** Changes of the same non-empty name, made without a pause, are one step: so typing is not undone key by key. */
    public void change(String name, Consumer<Drafts.Step> changes) {
        var step = new Step();
        changes.accept(step);
        step.next
                .values()
                .removeIf(draft ->
                        draft.text().equals(draft.base()) && draft.executable() == disk.isExecutable(draft.file()));
        if (step.next.equals(current)) {
            return;
        }
        if (name.isEmpty() || !name.equals(run) || Instant.now().isAfter(lastChange.plus(PAUSE))) {
            undo.push(current);
        }
        if (undo.size() > UNDO_STEPS) {
            undo.removeLast();
        }
        redo.clear();
        run = name;
        lastChange = Instant.now();
        current = step.next;
    }

    /** The changes of one step. */
    public final class Step {
        private final Map<Path, Draft> next = new TreeMap<>(current);

        public Optional<String> text(Path file) {
            return next.containsKey(file) ? Optional.of(next.get(file).text()) : disk.read(file);
        }

        public void write(Path file, String text) {
            Draft old = begun(file);
            next.put(file, new Draft(file, old.base(), text, old.executable()));
        }

        /** Changes a JSON or Markdown file. A missing one is begun. */
        public void edit(Path file, UnaryOperator<Document> change) {
            String blank = Document.Syntax.of(file) == Document.Syntax.JSON ? "{}\n" : "";
            write(file, Documents.edit(file, text(file).orElse(blank), change));
        }

        public void makeExecutable(Path file) {
            Draft old = begun(file);
            next.put(file, new Draft(file, old.base(), old.text(), true));
        }

        public void discard(Path file) {
            next.remove(file);
        }

        /** Takes up a draft from an earlier run of the studio. */
        public void adopt(Draft draft) {
            next.put(draft.file(), draft);
        }

        /** Keeps the draft although the file has changed on disk: the user has seen the difference. */
        public void rebase(Path file, @Nullable String seen) {
            Draft old = begun(file);
            next.put(file, new Draft(file, seen, old.text(), old.executable()));
        }

        private Draft begun(Path file) {
            Draft known = next.get(file);
            if (known != null) {
                return known;
            }
            String base = editable(file);
            return new Draft(file, base, requireNonNullElse(base, ""), disk.isExecutable(file));
        }
    }

    public boolean canUndo() {
        return !undo.isEmpty();
    }

    public boolean canRedo() {
        return !redo.isEmpty();
    }

    public void undo() {
        travel(undo, redo);
    }

    public void redo() {
        travel(redo, undo);
    }

    /** The drafts whose files someone else has changed since they began. */
    public List<Draft> conflicts() {
        return all().stream().filter(draft -> draft.conflictsWith(disk)).toList();
    }

    /** Saves one draft, after a backup. If that fails, the file and the draft are as they were. */
    public void save(Path file) {
        Draft draft = draft(file);
        if (draft.conflictsWith(disk)) {
            throw new InputException(file + ": changed on disk since it was read, so it was not overwritten");
        }
        if (draft.base() != null) {
            disk.bytes(file).ifPresent(old -> backups.keep(file, old));
        }
        SafeWriter.write(file, draft.text().getBytes(UTF_8), draft.executable());
        Map<Path, Draft> rest = new TreeMap<>(current);
        rest.remove(file);
        current = rest;
        run = "";
        Stream.concat(undo.stream(), redo.stream())
                .forEach(state -> state.compute(file, (key, old) -> afterSave(draft, old)));
    }

    /** Saves every draft, or none if one is known not to be writable: a moved handler must not end up in neither file. */
    public void saveAll() {
        all().stream()
                .filter(draft -> !SafeWriter.canWrite(draft.file()))
                .findFirst()
                .ifPresent(draft -> {
                    throw new InputException(draft.file() + ": permission denied");
                });
        all().stream()
                .sorted(Comparator.comparingInt(
                        draft -> requireNonNullElse(draft.base(), "").length()
                                - draft.text().length()))
                .forEach(draft -> save(draft.file()));
    }

    /** Undoing past a save brings the older text back as a new draft. */
    private static @Nullable Draft afterSave(Draft saved, @Nullable Draft then) {
        String text = then == null ? saved.base() : then.text();
        return text == null || text.equals(saved.text())
                ? null
                : new Draft(saved.file(), saved.text(), text, saved.executable());
    }

    private Draft draft(Path file) {
        return requireNonNull(current.get(file));
    }

    private void travel(Deque<Map<Path, Draft>> from, Deque<Map<Path, Draft>> to) {
        if (!from.isEmpty()) {
            to.push(current);
            current = from.pop();
            run = "";
        }
    }

    /** Text that would not be written back byte for byte is not edited at all. */
    private @Nullable String editable(Path file) {
        return disk.bytes(file)
                .map(bytes -> {
                    String text = new String(bytes, UTF_8);
                    int differs = Arrays.mismatch(bytes, text.getBytes(UTF_8));
                    if (differs >= 0) {
                        throw new SyntaxException(
                                        new String(bytes, 0, differs, UTF_8).length(),
                                        "not UTF-8 text, so saving would damage it")
                                .in(file, text);
                    }
                    return text;
                })
                .orElse(null);
    }
}
