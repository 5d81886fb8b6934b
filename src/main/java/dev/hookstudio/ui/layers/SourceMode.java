package dev.hookstudio.ui.layers;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.FileEditor;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.parts.LayerColumn;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Group;
import javafx.scene.control.Button;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The layers' editors side by side, and one for scripts. Each can be folded to a strip. */
final class SourceMode extends HBox {
    private static final int MAX_OPEN = 3;

    private final Studio studio;
    private final List<FoldablePane> folds = new ArrayList<>();
    private final Deque<FoldablePane> opened = new ArrayDeque<>();

    private final class FoldablePane extends BorderPane {
        private final String title;
        private final String audience;
        private final String whenEmpty;
        private final Supplier<List<Path>> files;
        private @Nullable FilePane pane;

        FoldablePane(String title, String audience, String whenEmpty, Supplier<List<Path>> files) {
            this.whenEmpty = whenEmpty;
            this.title = title;
            this.audience = audience;
            this.files = files;
            setStyle("-fx-border-color: -color-border-default; -fx-border-width: 0 1 0 0");
            fold();
        }

        FilePane unfold() {
            FilePane shown = pane == null ? new FilePane(studio, title, whenEmpty) : pane;
            pane = shown;
            shown.offer(files.get());
            Button fold = Ui.iconButton("Fold " + title, Feather.CHEVRONS_LEFT, () -> fold().requestFocus());
            setTop(Layouts.paneBar(
                    Layouts.keepWidth(Ui.label(title, "strong")), Ui.muted(audience), Layouts.spacer(), fold));
            setCenter(shown);
            setMinWidth(0);
            setPrefWidth(0);
            setHgrow(this, Priority.ALWAYS);
            opened.remove(this);
            opened.push(this);
            return shown;
        }

        /** Returns the button that unfolds it, which can take over the focus. */
        Button fold() {
            Button strip = Ui.named(Ui.button(title, () -> unfold().editor().focus(), Styles.FLAT), "Unfold " + title);
            strip.setRotate(90);
            var holder = Ui.styled(new StackPane(new Group(strip)), "top-bar");
            holder.setAlignment(Pos.TOP_CENTER);
            setTop(null);
            setCenter(holder);
            setMinWidth(Region.USE_PREF_SIZE);
            setPrefWidth(Region.USE_COMPUTED_SIZE);
            setHgrow(this, Priority.NEVER);
            opened.remove(this);
            return strip;
        }
    }

    SourceMode(Studio studio) {
        this.studio = studio;
        for (LayerColumn column : LayerColumn.values()) {
            Supplier<List<Path>> files = () -> column.files(studio.config()).stream()
                    .sorted(Comparator.comparing(file -> file.handlers().isEmpty()))
                    .map(HookFile::path)
                    .toList();
            folds.add(new FoldablePane(
                    column.title(),
                    column.audience(),
                    "There is nothing of this kind in the project or in ~/.claude.",
                    files));
        }
        folds.add(new FoldablePane(
                "Scripts",
                "",
                "No handler starts a script, in the files that can be read.",
                () -> studio.snapshot().get().scripts()));
        getChildren().addAll(folds);
        Stream.of(LayerColumn.PROJECT, LayerColumn.LOCAL, LayerColumn.USER, LayerColumn.MANAGED)
                .filter(column -> column == LayerColumn.PROJECT
                        || column.files(studio.config()).stream()
                                .anyMatch(file -> !file.handlers().isEmpty()))
                .limit(MAX_OPEN)
                .forEach(column -> folds.get(column.ordinal()).unfold());
        if (opened.size() == 1) {
            folds.get(folds.size() - 1).unfold();
        }
        studio.snapshot()
                .subscribe((old, now) ->
                        opened.forEach(fold -> requireNonNull(fold.pane).offer(fold.files.get())));
    }

    void open(Path file, int line) {
        Optional<LayerColumn> column = studio.config().file(file).map(known -> LayerColumn.of(known.source()));
        FilePane pane = folds.get(column.map(LayerColumn::ordinal).orElse(folds.size() - 1))
                .unfold();
        if (opened.size() > MAX_OPEN) {
            opened.getLast().fold();
        }
        pane.open(file, line);
        pane.editor().focus();
    }

    void find() {
        current().ifPresent(FileEditor::find);
    }

    void focus() {
        current().ifPresent(FileEditor::focus);
    }

    private Optional<FileEditor> current() {
        return opened.stream()
                .map(fold -> requireNonNull(fold.pane).editor())
                .min(Comparator.comparing(editor -> !editor.isBeingEdited()));
    }
}
