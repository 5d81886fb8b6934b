package dev.hookstudio.ui.shell;

import dev.hookstudio.ui.common.widgets.Dialogs;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** Finds an action, a handler or a file by a few typed words. */
final class Palette {
    private Palette() {}

    static void show(Dialogs dialogs, List<Action> actions) {
        TextField query = Ui.field("Search everything", "Type a command, a handler or a file");
        ListView<Action> list = Tables.list(
                "Matches",
                action -> Layouts.row(
                        Ui.label(action.title()), Layouts.spacer(), Layouts.keepWidth(Ui.muted(action.displayKeys()))));
        list.setPlaceholder(Ui.muted("Nothing matches."));
        list.setPrefHeight(340);
        Listeners.watch(query.textProperty(), text -> {
            List<String> words = List.of(text.toLowerCase(Locale.ROOT).split("\\s+", -1));
            Predicate<Action> matches =
                    action -> words.stream().allMatch(action.title().toLowerCase(Locale.ROOT)::contains);
            list.getItems().setAll(actions.stream().filter(matches).toList());
            list.getSelectionModel().selectFirst();
        });
        Runnable choose = () -> Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .ifPresent(action -> {
                    dialogs.close();
                    action.run().run();
                });
        list.setOnMouseClicked(event -> choose.run());
        VBox body = Layouts.column(query, Ui.styled(list, "framed"));
        body.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            switch (event.getCode()) {
                case DOWN -> list.getSelectionModel().selectNext();
                case UP -> list.getSelectionModel().selectPrevious();
                case ENTER -> choose.run();
                default -> {
                    return;
                }
            }
            list.scrollTo(Math.max(0, list.getSelectionModel().getSelectedIndex() - 5));
            event.consume();
        });
        dialogs.show("Search", 640, body);
    }
}
