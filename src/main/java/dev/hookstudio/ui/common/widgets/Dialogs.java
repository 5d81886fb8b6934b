package dev.hookstudio.ui.common.widgets;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.hookstudio.text.Words;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.Animation;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Dialogs and messages, drawn on top of the window's content. */
public final class Dialogs {
    private final StackPane layers;
    private final Node content;
    private final Deque<Node> sheets = new ArrayDeque<>();
    private final Deque<Optional<Node>> focused = new ArrayDeque<>();
    private final Label message = Ui.text("");
    private final HBox toast;
    private final Animation fade;

    public Dialogs(Node content) {
        this.content = content;
        this.toast = Ui.styled(Layouts.row(Ui.named(message, "Message")), "toast");
        this.layers = new StackPane(content, toast);
        toast.getChildren().add(Ui.iconButton("Dismiss", Feather.X, () -> toast.setVisible(false)));
        toast.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        toast.setVisible(false);
        message.setMaxWidth(640);
        StackPane.setAlignment(toast, Pos.BOTTOM_CENTER);
        StackPane.setMargin(toast, new Insets(40));
        this.fade = Timers.after(8000, () -> toast.setVisible(false));
    }

    public StackPane root() {
        return layers;
    }

    public boolean isOpen() {
        return !sheets.isEmpty();
    }

    public void tell(String text) {
        message.setText(Words.brief(text, 600));
        message.setAccessibleText(text);
        toast.setVisible(true);
        toast.toFront();
        fade.playFromStart();
    }

    /** Opens a sheet with a Close or Cancel button before the given ones. Esc closes it too. */
    public void show(String title, double width, Node body, Button... actions) {
        HBox buttons = Layouts.row(
                Layouts.spacer(),
                Ui.named(Ui.button(actions.length == 0 ? "Close" : "Cancel", this::close), "Close dialog"));
        buttons.getChildren().addAll(actions);
        VBox sheet =
                Ui.styled(new VBox(2 * Layouts.GAP, Ui.text(title, "verdict"), Layouts.grow(body), buttons), "dialog");
        sheet.setMaxSize(width, Region.USE_PREF_SIZE);
        StackPane scrim = Ui.styled(new StackPane(sheet), "scrim");

        focused.push(Optional.ofNullable(layers.getScene()).map(Scene::getFocusOwner));
        top().setDisable(true);
        sheets.push(scrim);
        layers.getChildren().add(scrim);
        sheet.applyCss();
        Node input = body.lookup(".text-input");
        (input != null ? input : buttons.getChildren().get(buttons.getChildren().size() - 1)).requestFocus();
    }

    /** A button that closes the sheet, and then acts. */
    public Button action(String text, Runnable action, String... classes) {
        Runnable closeAndAct = () -> {
            close();
            action.run();
        };
        return Ui.button(text, closeAndAct, classes);
    }

    /** Asks for one line of text. */
    public void ask(String title, String explanation, String initial, String yes, Consumer<String> action) {
        TextField answer = Ui.field("Answer", "");
        answer.setText(initial);
        Button accept =
                Ui.named(action(yes, () -> action.accept(answer.getText().strip()), Styles.ACCENT), "Accept");
        Listeners.watch(answer.textProperty(), text -> accept.setDisable(text.isBlank()));
        answer.setOnAction(event -> accept.fire());
        show(title, 480, Layouts.column(Ui.note(explanation), answer), accept);
    }

    public void close() {
        if (isOpen()) {
            layers.getChildren().remove(sheets.pop());
            top().setDisable(false);
            focused.pop().ifPresent(Node::requestFocus);
        }
    }

    public void chooseFolder(String title, Consumer<Path> then) {
        var chooser = new DirectoryChooser();
        chooser.setTitle(title);
        choose(chooser::showDialog, then);
    }

    public void chooseFile(String title, Consumer<Path> then) {
        var chooser = new FileChooser();
        chooser.setTitle(title);
        choose(chooser::showOpenDialog, then);
    }

    public void chooseTarget(String title, String name, Consumer<Path> then) {
        var chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialFileName(name);
        choose(chooser::showSaveDialog, then);
    }

    private void choose(Function<Window, @Nullable File> dialog, Consumer<Path> then) {
        Optional.ofNullable(dialog.apply(layers.getScene().getWindow())).ifPresent(file -> then.accept(file.toPath()));
    }

    private Node top() {
        return requireNonNullElse(sheets.peek(), content);
    }
}
