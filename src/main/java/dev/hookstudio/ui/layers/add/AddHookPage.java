package dev.hookstudio.ui.layers.add;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** One way to add a hook. */
interface AddHookPage {
    Node view();

    /** Whether enough is filled in. */
    ObservableValue<Boolean> ready();

    /** Drafts the hook as one step of undo. */
    void add();
}
