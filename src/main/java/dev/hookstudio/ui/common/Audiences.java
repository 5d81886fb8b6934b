package dev.hookstudio.ui.common;

import dev.hookstudio.config.HookFile;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.ui.Studio;
import java.util.List;
import java.util.Map;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.GridPane;

/** The files that can take a handler, named by whom it would then run for. */
public final class Audiences {
    private static final Map<Layer, String> WHO = Map.of(
            Layer.PROJECT,
            "Everyone on this project",
            Layer.LOCAL,
            "Only me, in this project",
            Layer.USER,
            "Only me, in all projects",
            Layer.MANAGED,
            "Everyone in the organisation",
            Layer.PLUGIN,
            "Users of a plugin",
            Layer.AGENT,
            "One subagent",
            Layer.SKILL,
            "Once a skill is invoked");

    private Audiences() {}

    /** The files that parse. */
    public static List<Source> targets(Studio studio) {
        return studio.config().files().stream()
                .filter(file -> file.document() != null)
                .map(HookFile::source)
                .toList();
    }

    public static String title(Source source, Places places) {
        return source.title() + "  ("
                + (source.owner().isEmpty()
                        ? places.show(source.file())
                        : source.file().getFileName()) + ")";
    }

    /** The choice with its label. */
    public static GridPane row(ComboBox<Source> choice) {
        GridPane row = Ui.form();
        Ui.addRow(row, "For whom?", choice);
        return row;
    }

    public static ComboBox<Source> choice(Studio studio, Source preferred) {
        ComboBox<Source> choice = Ui.choice(
                "For whom", targets(studio), source -> WHO.get(source.layer()) + ": " + title(source, studio.places()));
        choice.getItems().stream().filter(preferred::equals).findFirst().ifPresent(choice::setValue);
        choice.setMaxWidth(Double.MAX_VALUE);
        return choice;
    }
}
