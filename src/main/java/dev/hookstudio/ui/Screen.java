package dev.hookstudio.ui;

import javafx.scene.Node;

/** One of the five screens. It is made when first shown, and then keeps its state. */
public interface Screen {
    /** The screens, in the order of their tabs. */
    enum Id {
        LAYERS,
        LIFECYCLE,
        BENCH,
        REPLAY,
        PROBLEMS
    }

    Node view();

    /** Gives the screen's main control the focus. */
    default void focus() {}

    /** F4. If it returns false, the window opens the selected handler's source instead. */
    default boolean openSource() {
        return false;
    }

    /** Mod+Enter. */
    default void run() {}

    /** Mod+Shift+Enter. */
    default void runAll() {}

    /** Mod+F. */
    default void find() {}

    /** F8: goes to the next problem, change or decision. False if this screen has no such list. */
    default boolean next() {
        return false;
    }

    /** Stops timers and frees resources when the project is closed. */
    default void close() {}
}
