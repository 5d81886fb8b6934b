package dev.hookstudio.ui;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.HandlerTracking;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.config.load.HookFileReader;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Pointer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The selected handler, shared by all screens. It is updated after each edit, without waiting for a snapshot. */
public final class HandlerSelection {
    private final ObjectProperty<@Nullable Handler> handler = new SimpleObjectProperty<>();
    private final IntegerProperty changes = new SimpleIntegerProperty();
    private final Drafts drafts;
    private final ReadOnlyObjectProperty<Snapshot> snapshot;
    /** The parsed file that the handler was last found in; null if it is in none, such as a parked handler. */
    private @Nullable HookFile file;

    private boolean live;

    HandlerSelection(Drafts drafts, ReadOnlyObjectProperty<Snapshot> snapshot) {
        this.drafts = drafts;
        this.snapshot = snapshot;
        snapshot.subscribe(this::follow);
    }

    /** The selected handler, as the drafts have it now. */
    public ReadOnlyObjectProperty<@Nullable Handler> handler() {
        return handler;
    }

    /** Incremented when another handler is selected, but not when the selected one is edited. */
    public ReadOnlyIntegerProperty changes() {
        return changes;
    }

    /** Whether the draft holds exactly this handler, so that it can be edited. */
    public boolean isEditable() {
        return live;
    }

    /** The handler may come from an older snapshot, or from a trace. */
    public void select(@Nullable Handler picked) {
        Snapshot shown = snapshot.get();
        if (picked == null || shown.parkedHandlers().contains(picked)) {
            set(picked, null);
            return;
        }
        HookFile now = parseDraft(picked.source());
        List<Handler> before = shown.config()
                .file(picked.source().file())
                .map(HookFile::handlers)
                .filter(all -> all.contains(picked))
                .orElse(List.of(picked));
        Optional<Handler> found = now.handlers().stream()
                .filter(other -> other.hasSamePosition(picked) && other.fields().equals(picked.fields()))
                .findFirst()
                .filter(same ->
                        before.size() == 1 || before.size() == now.handlers().size())
                .or(() -> HandlerTracking.follow(picked, before, now.handlers()));
        set(found.orElse(picked), found.isPresent() ? now : null);
    }

    /** Selects the file's last handler that passes the test, usually the one that an edit has just added. */
    public void select(Source source, Predicate<Handler> test) {
        HookFile now = parseDraft(source);
        now.handlers().stream().filter(test).reduce((earlier, later) -> later).ifPresent(found -> set(found, now));
    }

    /** Follows the selected handler after an edit has moved it within its file. */
    void movedTo(Pointer place) {
        HookFile now = parseDraft(requireNonNull(handler.get()).source());
        file = now;
        handler.set(now.handlers().stream()
                .filter(other -> other.pointer().equals(place))
                .findFirst()
                .orElseThrow());
    }

    /** Finds the selected handler in another version of its file. The function is safe to call on any thread. */
    public Function<String, Optional<Handler>> tracker() {
        HookFile known = file;
        Handler chosen = handler.get();
        return text -> known == null || chosen == null
                ? Optional.empty()
                : HandlerTracking.follow(
                        chosen,
                        known.handlers(),
                        HookFileReader.read(known.source(), text).handlers());
    }

    void followDrafts() {
        HookFile known = file;
        Handler chosen = handler.get();
        if (known == null || chosen == null) {
            return;
        }
        HookFile now = text(known.source()).equals(known.text()) ? known : parseDraft(known.source());
        // Keep the selection while a half-typed file does not parse.
        live = now.document() != null;
        if (live && !now.equals(known)) {
            file = now;
            handler.set(HandlerTracking.follow(chosen, known.handlers(), now.handlers())
                    .orElse(null));
        }
    }

    private void follow(Snapshot before, Snapshot now) {
        Handler chosen = handler.get();
        if (chosen != null
                && before.parkedHandlers().contains(chosen)
                && !now.parkedHandlers().contains(chosen)) {
            set(null, null);
        }
    }

    private void set(@Nullable Handler picked, @Nullable HookFile in) {
        Handler old = handler.get();
        boolean same = (picked != null && old != null && live && in != null)
                ? picked.hasSamePosition(old) && picked.fields().equals(old.fields())
                : Objects.equals(picked, old);
        file = in;
        live = in != null;
        handler.set(picked);
        changes.set(changes.get() + (same ? 0 : 1));
    }

    /** Parses a file's draft now, without waiting for a snapshot. */
    public HookFile parseDraft(Source source) {
        return HookFileReader.read(source, text(source));
    }

    /** A file that cannot be read counts as empty here. The snapshot reports why. */
    private String text(Source source) {
        try {
            return drafts.text(source.file()).orElse("");
        } catch (InputException shownAsAFault) {
            return "";
        }
    }
}
