package dev.hookstudio.ui.common;

import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Menus;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.GridPane;

/** The files that a handler can be added to, labelled by whom it would run for. */
public final class TargetFiles {

    private TargetFiles() {}

    /** The files that parse. */
    public static List<Source> targets(Studio studio) {
        return studio.config().files().stream()
                .filter(file -> file.document() != null)
                .map(HookFile::source)
                .toList();
    }

    public static String title(Source source, Places places) {
        return source.title() + ", for " + source.layer().audience() + "  ("
                + (source.owner().isEmpty()
                        ? places.show(source.file())
                        : source.file().getFileName()) + ")";
    }

    public static List<MenuItem> menu(Studio studio, Predicate<Source> offered, Consumer<Source> action) {
        return Menus.items(targets(studio).stream().filter(offered), file -> title(file, studio.places()), action);
    }

    /** The choice with its label. */
    public static GridPane row(ComboBox<Source> choice) {
        GridPane row = Forms.form();
        Forms.addRow(row, "For whom?", choice);
        return row;
    }

    public static ComboBox<Source> choice(Studio studio, Source preferred) {
        Function<Source, String> title = source -> title(source, studio.places());
        ComboBox<Source> choice = Choices.choice("For whom", targets(studio), title);
        choice.getItems().stream().filter(preferred::equals).findFirst().ifPresent(choice::setValue);
        choice.setMaxWidth(Double.MAX_VALUE);
        return choice;
    }
}
