package dev.hookstudio.ui;

import dev.hookstudio.model.Places;
import dev.hookstudio.ui.common.Dialogs;
import dev.hookstudio.ui.common.Sheet;
import dev.hookstudio.ui.common.Ui;
import java.nio.file.Path;
import javafx.scene.control.Hyperlink;

/** The open project, navigation and dialogs, which every screen needs. */
public record Context(Studio studio, Navigator navigator, Dialogs dialogs) {
    public Places places() {
        return studio.places();
    }

    public Sheet sheet(String title, double width) {
        return new Sheet(dialogs, title, width);
    }

    /** A link that reads {@code file:line} and opens that line. */
    public Hyperlink sourceLink(Path file, int line) {
        return Ui.link(places().show(file) + ":" + line, () -> navigator.openSource(file, line));
    }
}
