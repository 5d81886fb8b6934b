package dev.hookstudio.ui.shell;

import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.FileEditor;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/** Decides whether the keys for undo and redo go to the drafts, or to a field that edits no file: to whichever changed last. */
final class UndoKeys {
    /** Ids of the Layers fields that do not edit a file. */
    private static final Set<String> OUTSIDE_FILES = Set.of("filter", "find", "sample-for-if", "sample-for-the-rule");

    /** A field, because a binding that nothing refers to is collected. */
    private final ObservableValue<String> focusedText;

    private boolean draftsChangedLast;

    UndoKeys(Studio studio, ObservableValue<Scene> scene) {
        focusedText = scene.flatMap(Scene::focusOwnerProperty)
                .flatMap(focus -> focus instanceof TextInputControl field ? field.textProperty() : null);
        focusedText.subscribe((old, now) -> draftsChangedLast = false);
        studio.revision().subscribe((old, now) -> draftsChangedLast = true);
    }

    boolean belongTo(@Nullable Node focus, boolean onLayers) {
        if (focus == null
                || ((onLayers || FileEditor.holds(focus)) && !OUTSIDE_FILES.contains(String.valueOf(focus.getId())))) {
            return false;
        }
        return focus instanceof TextInputControl field
                ? !draftsChangedLast && (field.isUndoable() || field.isRedoable())
                : focus instanceof CodeArea;
    }
}
