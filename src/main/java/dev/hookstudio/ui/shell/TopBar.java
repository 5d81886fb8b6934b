package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The project's menu, a tab for each screen, undo and Save. */
final class TopBar {
    private static final List<Feather> ICONS =
            List.of(Feather.LAYERS, Feather.REPEAT, Feather.PLAY_CIRCLE, Feather.FILM, Feather.ALERT_TRIANGLE);
    /** Room for "Save 12 files", so that Undo and Redo stay under the pointer as the label changes. */
    private static final int SAVE_WIDTH = 132;

    private TopBar() {}

    static Node of(
            MainWindow shell,
            Context context,
            ObjectProperty<Screen.Id> current,
            Supplier<List<MenuItem>> projectMenu) {
        Studio studio = context.studio();
        String name = Words.brief(String.valueOf(studio.places().project().getFileName()), 24);
        MenuButton menu = Ui.named(Menus.button(name, projectMenu), "Project menu");
        menu.setGraphic(new FontIcon(Feather.FOLDER));
        HBox tabs = new HBox(2);
        for (Screen.Id id : Screen.Id.values()) {
            ToggleButton tab = Ui.styled(Choices.option(current, id, Ui.title(id)), "screen-tab");
            tab.setGraphic(new FontIcon(ICONS.get(id.ordinal())));
            tabs.getChildren().add(tab);
            if (id == Screen.Id.PROBLEMS) {
                Listeners.watch(studio.snapshot(), now -> {
                    long count = now.findings().stream()
                            .filter(finding -> finding.severity() != Severity.HINT)
                            .count();
                    tab.setText(Ui.title(id) + (count == 0 ? "" : " " + count));
                });
            }
        }
        Button undo = Ui.iconButton("Undo", Feather.CORNER_UP_LEFT, () -> studio.withDrafts(Drafts::undo));
        Button redo = Ui.iconButton("Redo", Feather.CORNER_UP_RIGHT, () -> studio.withDrafts(Drafts::redo));
        Button save = Ui.button("Save", Feather.SAVE, () -> new SaveDialog(context).show(() -> {}), Styles.ACCENT);
        save.setMinWidth(SAVE_WIDTH);
        Listeners.watch(studio.revision(), revision -> {
            int unsaved = studio.drafts().all().size();
            undo.setDisable(!studio.drafts().canUndo());
            redo.setDisable(!studio.drafts().canRedo());
            save.setDisable(unsaved == 0);
            save.setText(unsaved == 0 ? "Saved" : "Save " + Words.count(unsaved, "file"));
        });
        Button search = Ui.button("Search", Feather.SEARCH, shell::palette, Styles.FLAT);
        var icons = new HBox(undo, redo, Ui.iconButton("Switch theme", Feather.MOON, shell::toggleTheme));
        return Ui.styled(Layouts.bar(menu, tabs, Layouts.spacer(), search, icons, save), "top-bar");
    }
}
