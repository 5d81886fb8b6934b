package dev.hookstudio.ui.shell;

import dev.hookstudio.ui.common.widgets.Menus;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/**
 * Something the user can do from a menu, the palette or the keyboard.
 *
 * @param keys as JavaFX writes them, such as {@code Shortcut+S}; empty if there are none
 */
record Action(String title, String keys, Runnable run) {
    boolean matches(KeyEvent event) {
        return !keys.isEmpty() && KeyCombination.valueOf(keys).match(event);
    }

    String displayKeys() {
        return keys.isEmpty() ? "" : KeyCombination.valueOf(keys).getDisplayText();
    }

    MenuItem item() {
        return Menus.item(title, run);
    }
}
