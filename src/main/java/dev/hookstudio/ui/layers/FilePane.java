package dev.hookstudio.ui.layers;

import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.FileEditor;
import dev.hookstudio.ui.common.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** An editor with a choice of files above it. */
final class FilePane extends BorderPane {
    private final Studio studio;
    private final ComboBox<Path> choice;
    private final FileEditor editor;
    private final Node empty;

    FilePane(Studio studio, String name, String whenEmpty) {
        this.studio = studio;
        this.choice = Ui.choice(name + " file", List.of(), studio.places()::show);
        this.editor = new FileEditor(studio, name + " source");
        this.empty = Ui.empty("No files", whenEmpty);
        choice.setMaxWidth(Double.MAX_VALUE);
        choice.setMinWidth(0);
        choice.setPrefWidth(0);
        choice.valueProperty()
                .addListener(
                        (observable, old, file) -> Optional.ofNullable(file).ifPresent(editor::open));
        setTop(Ui.bar(Ui.grow(choice), Ui.iconButton("Find in " + name, Feather.SEARCH, editor::find)));
        setMinSize(0, 0);
        offer(List.of());
    }

    FileEditor editor() {
        return editor;
    }

    /** The file on screen stays there if it is still offered, or is being edited. */
    void offer(List<Path> offered) {
        Path shown = choice.getValue();
        boolean keep = shown != null
                && (offered.contains(shown)
                        || (editor.isBeingEdited() && studio.drafts().has(shown)));
        List<Path> files = Stream.concat(offered.stream(), keep ? Stream.of(shown) : Stream.empty())
                .distinct()
                .toList();
        if (!files.equals(choice.getItems())) {
            choice.getItems().setAll(files);
        }
        choice.setValue(keep ? shown : files.stream().findFirst().orElse(null));
        getTop().setDisable(files.isEmpty());
        setCenter(files.isEmpty() ? empty : editor);
    }

    void open(Path file, int line) {
        offer(Stream.concat(choice.getItems().stream(), Stream.of(file))
                .distinct()
                .toList());
        choice.setValue(file);
        editor.reveal(line);
    }
}
