package dev.hookstudio.ui.layers;

import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.FileEditor;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** An editor with a choice of files above it. */
final class FilePane extends BorderPane {

    private final ComboBox<Path> choice;
    private final FileEditor editor;
    private final Node empty;
    private BiConsumer<Path, Path> onChosen = (left, chosen) -> {};
    private boolean offering;

    FilePane(Studio studio, String name, String whenEmpty) {

        this.choice = Choices.choice(name + " file", List.of(), studio.places()::show);
        this.editor = new FileEditor(studio, name + " source");
        this.empty = Layouts.empty("No files", whenEmpty);
        choice.setMaxWidth(Double.MAX_VALUE);
        choice.setMinWidth(0);
        choice.setPrefWidth(0);
        choice.valueProperty().subscribe((old, file) -> {
            if (!offering && file != null && old != null) {
                editor.open(file);
                onChosen.accept(old, file);
            }
        });
        setTop(Layouts.bar(Layouts.grow(choice), Ui.iconButton("Find in " + name, Feather.SEARCH, editor::find)));
        setMinSize(0, 0);
        offer(List.of());
    }

    FileEditor editor() {
        return editor;
    }

    /** The action gets the previous file and the one that the user chose. */
    void onChosen(BiConsumer<Path, Path> action) {
        onChosen = action;
    }

    /** The file on screen stays there if it is still offered, or is being edited. */
    void offer(List<Path> offered) {
        Path shown = choice.getValue();
        boolean keep = shown != null && (offered.contains(shown) || editor.isBeingEdited());
        choose(offered, keep ? shown : offered.stream().findFirst().orElse(null));
    }

    void show(Path file) {
        choose(List.copyOf(choice.getItems()), file);
    }

    void open(Path file, int line) {
        show(file);
        editor.reveal(line);
    }

    private void choose(List<Path> offered, @Nullable Path file) {
        offering = true;
        List<Path> all = Stream.concat(offered.stream(), Stream.ofNullable(file))
                .distinct()
                .toList();
        if (!all.equals(choice.getItems())) {
            // Clear the value first, or the combo box shows the item that is now at the old index.
            choice.setValue(null);
            choice.getItems().setAll(all);
        }
        choice.setValue(file);
        offering = false;
        getTop().setDisable(file == null);
        setCenter(file == null ? empty : editor);
        if (file != null) {
            editor.open(file);
        }
    }
}
