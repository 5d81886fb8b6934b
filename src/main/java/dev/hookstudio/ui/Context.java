package dev.hookstudio.ui;

import dev.hookstudio.model.Places;
import dev.hookstudio.ui.common.widgets.DialogBuilder;
import dev.hookstudio.ui.common.widgets.Dialogs;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import javafx.scene.control.Hyperlink;

/** The open project, navigation and dialogs, which every screen needs. */
public record Context(Studio studio, Navigator navigator, Dialogs dialogs) {
    public Places places() {
        return studio.places();
    }

    public DialogBuilder dialog(String title, double width) {
        return new DialogBuilder(dialogs, title, width);
    }

    /** A link that reads {@code file:line} and opens that line. */
    public Hyperlink sourceLink(Path file, int line) {
        return Ui.link(places().show(file) + ":" + line, () -> navigator.openSource(file, line));
    }
}
