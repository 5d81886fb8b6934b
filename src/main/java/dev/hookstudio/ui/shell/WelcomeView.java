package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
import dev.hookstudio.model.Places;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The first-run screen. */
final class WelcomeView extends StackPane {
    private final MainWindow shell;
    private final VBox recent = new VBox(2);
    private final VBox recentSection = Layouts.column(Ui.label("RECENT", "heading"), recent);

    WelcomeView(MainWindow shell) {
        this.shell = shell;
        VBox content = new VBox(
                3 * Layouts.GAP,
                Layouts.column(
                        Ui.label("HOOK STUDIO", "heading"),
                        Ui.label("See which hooks run, and why.", "hero"),
                        Ui.note(
                                "Edit Claude Code's six settings layers side by side, try each handler in a sandbox, and replay real sessions to learn what a change would break.")),
                Layouts.row(
                        Ui.button("Open project…", Feather.FOLDER, shell::chooseProject, Styles.ACCENT),
                        Menus.button("Try a sample", shell::sampleItems),
                        Ui.button("Open a log…", Feather.FILM, shell::chooseLog),
                        Ui.button("Take the tour", Feather.COMPASS, shell::startTour)),
                recentSection,
                Layouts.row(new FontIcon(Feather.SHIELD), Ui.muted("Opening a project runs nothing.")));
        Layouts.show(recentSection, false);
        content.setMaxSize(640, Region.USE_PREF_SIZE);
        Button theme = Ui.iconButton("Switch theme", Feather.MOON, shell::toggleTheme);
        HBox corner = Ui.styled(Layouts.row(theme, Ui.iconButton("About", Feather.INFO, shell::about)), "padded");
        corner.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        setAlignment(corner, Pos.TOP_RIGHT);
        getChildren().addAll(content, corner);
    }

    void showRecent(List<Places> projects) {
        Layouts.show(recentSection, !projects.isEmpty());
        recent.getChildren()
                .setAll(projects.stream().limit(5).map(this::recentRow).toList());
    }

    private Node recentRow(Places places) {
        String name = String.valueOf(places.project().getFileName());
        Button open = Ui.button(name, Feather.FOLDER, () -> shell.open(places), Styles.FLAT, Styles.ACCENT);
        return Layouts.row(open, Ui.muted(places.project().toString()));
    }
}
