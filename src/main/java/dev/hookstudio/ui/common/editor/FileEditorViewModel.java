package dev.hookstudio.ui.common.editor;

import static java.util.Objects.requireNonNull;

import dev.hookstudio.config.draft.OutsideChanges;
import dev.hookstudio.text.EditorText;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The text of an editor's open file. It is read from the draft, so a late snapshot cannot overwrite typing. */
public final class FileEditorViewModel {
    private final Studio studio;
    private final ObjectProperty<EditorText> text = new SimpleObjectProperty<>(new EditorText(""));
    private final BooleanProperty editable = new SimpleBooleanProperty();
    private final Supplier<OutsideChanges.Hold> hold;
    private @Nullable Path file;

    public FileEditorViewModel(Studio studio) {
        this.studio = studio;
        this.hold = () -> new OutsideChanges.Hold(requireNonNull(file), incoming -> true);
        studio.revision().subscribe((old, now) -> sync());
    }

    public Optional<Path> file() {
        return Optional.ofNullable(file);
    }

    public ReadOnlyObjectProperty<EditorText> text() {
        return text;
    }

    public ReadOnlyBooleanProperty editable() {
        return editable;
    }

    /** The action runs once the text is loaded. */
    public void open(Path opened, Runnable then) {
        file = opened;
        sync();
        if (studio.drafts().knows(opened)) {
            then.run();
        } else {
            studio.read(opened, () -> {
                if (opened.equals(file)) {
                    sync();
                    then.run();
                }
            });
        }
    }

    /** Changes on disk are held back while the editor has the focus. */
    public void focused(boolean focused) {
        studio.hold(hold, focused && file != null);
    }

    /** Applies edits whose offsets refer to the shown text. Returns whether the draft accepted them. */
    public boolean typed(List<TextEdit> edits) {
        Path path = requireNonNull(file);
        EditorText next = text.get();
        for (TextEdit edit : edits) {
            next = next.after(edit);
        }
        String typed = next.original();
        return studio.withDrafts(drafts -> drafts.change("typing in " + path, step -> step.write(path, typed)));
    }

    private void sync() {
        if (file == null) {
            return;
        }
        boolean known = studio.drafts().knows(file);
        try {
            text.set(new EditorText(known ? studio.drafts().text(file).orElse("") : ""));
            editable.set(known);
        } catch (InputException unreadable) {
            text.set(new EditorText(String.valueOf(unreadable.getMessage())));
            editable.set(false);
        }
    }
}
