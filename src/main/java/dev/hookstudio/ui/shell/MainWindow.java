package dev.hookstudio.ui.shell;

import atlantafx.base.theme.Styles;
import dev.hookstudio.config.home.ErrorLog;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.model.About;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.text.InputException;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.DialogBuilder;
import dev.hookstudio.ui.common.widgets.Dialogs;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.MenuItem;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The window: it shows the first-run screen or one project, and routes the keyboard. */
public final class MainWindow {
    private final Stage stage;
    private final Places defaults;
    private final BorderPane content = new BorderPane();
    private final Dialogs dialogs = new Dialogs(content);
    private final Studio.Services services;
    private final Appearance appearance;
    private final Samples samples;
    private final Recents recents;
    private List<Places> recent = List.of();
    private List<String> sampleNames = List.of();
    private @Nullable ProjectView project;

    /** The defaults give the home and the managed folder of projects that the user opens. */
    public MainWindow(Stage stage, Places defaults, StudioHome home, Path sampleFolder) {
        this.stage = stage;
        this.defaults = defaults;
        var work =
                new BackgroundJobs(Executors.newCachedThreadPool(MainWindow::daemon), Platform::runLater, this::failed);
        this.services = new Studio.Services(home, Sandbox.ofThisSystem(), work, dialogs::tell);
        this.appearance = new Appearance(stage, services.preferences(), services.work());
        this.samples = new Samples(sampleFolder, home);
        this.recents = new Recents(services.preferences());
    }

    /** Shows the window, with the default project open in it or not. */
    public void show(boolean withProject) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> failed(error));
        services.work().start(samples::names, names -> sampleNames = names);
        if (withProject) {
            open(defaults);
        }
        var scene = new Scene(dialogs.root());
        scene.getStylesheets().add(Ui.resource(Studio.class, "studio.css"));
        scene.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        stage.setScene(scene);
        stage.setTitle("Hook Studio");
        stage.getIcons().setAll(new Image(Ui.resource(Studio.class, "icon.png"), 128, 128, true, true));
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        try {
            appearance.restore();
        } catch (InputException e) {
            failed(e);
        }
        if (!withProject) {
            welcome();
        }
        stage.show();
    }

    /** The open project, if there is one. */
    public Optional<Context> context() {
        return Optional.ofNullable(project).map(ProjectView::context);
    }

    /** Closes the project without asking about unsaved changes. */
    public void closeProject() {
        if (project != null) {
            project.close();
        }
        project = null;
    }

    void open(Places places) {
        open(() -> places, view -> {});
    }

    void chooseProject() {
        chooseProject("Open a project", view -> {});
    }

    private void chooseProject(String title, Consumer<ProjectView> then) {
        dialogs.chooseFolder(title, folder -> openFolder(folder, then));
    }

    private void openFolder(Path folder, Consumer<ProjectView> then) {
        open(() -> defaults.withProject(folder.toRealPath()), then);
    }

    /** A log is replayed against a project's hooks, so one is needed first. */
    void chooseLog() {
        dialogs.chooseFile("Open a transcript or a hook log", log -> {
            if (project != null) {
                project.openRecording(log);
            } else {
                chooseProject("Which project's hooks should it be replayed against?", view -> view.openRecording(log));
            }
        });
    }

    void startTour() {
        Runnable protectOwn = () -> dialogs.chooseFolder("Which project do you want to protect?", folder -> {
            // The drafts were practice, and a question about saving them would seem to be about the chosen project.
            closeProject();
            openFolder(folder, own -> own.addHook("", ""));
        });
        open(() -> Tour.prepare(samples), view -> view.showAbove(new Tour(view, protectOwn)));
    }

    void toggleTheme() {
        appearance.toggleTheme();
    }

    void about() {
        new DialogBuilder(dialogs, About.title(), 480)
                .text("Edit, test and replay Claude Code hooks.")
                .text(About.statement())
                .note("Preferences, backups and drafts are in "
                        + services.home().folder())
                .show();
    }

    List<MenuItem> sampleItems() {
        return sampleActions("").stream().map(Action::item).toList();
    }

    private List<Action> sampleActions(String prefix) {
        return sampleNames.stream()
                .map(name -> new Action(prefix + name, "", () -> open(() -> samples.copy(name), view -> {})))
                .toList();
    }

    /** What can be done with or without a project. */
    List<Action> actions() {
        return List.of(
                new Action("Open project…", "Shortcut+O", this::chooseProject),
                new Action("Open a log…", "", this::chooseLog),
                new Action("Take the tour", "", this::startTour),
                new Action("Switch the theme: light or dark", "", this::toggleTheme),
                new Action("About Hook Studio", "", this::about),
                new Action("Quit", "Shortcut+Q", this::quit));
    }

    void palette() {
        List<Action> all = new ArrayList<>(project == null ? List.of() : project.actions());
        all.addAll(actions());
        all.addAll(project == null ? List.of() : project.destinations().toList());
        all.addAll(sampleActions("Open sample: "));
        recent.forEach(places -> all.add(new Action("Open recent: " + places.project(), "", () -> open(places))));
        Palette.show(dialogs, all);
    }

    void backToWelcome() {
        leave(() -> {
            closeProject();
            welcome();
        });
    }

    private void quit() {
        leave(() -> {
            closeProject();
            content.setDisable(true);
            appearance.remember(stage::hide);
        });
    }

    private void welcome() {
        stage.setTitle("Hook Studio");
        var welcome = new WelcomeView(this);
        content.setCenter(welcome);
        services.work().start(recents::list, found -> {
            recent = found;
            welcome.showRecent(found);
        });
    }

    private void open(BackgroundJobs.Task<Places> places, Consumer<ProjectView> then) {
        leave(() -> {
            closeProject();
            content.setCenter(Ui.muted("Reading the layers…"));
            BackgroundJobs.Task<Studio> read = () -> new Studio(places.call(), services);
            services.work().start("Opening", read, studio -> showProject(studio, then), () -> {
                if (project == null) {
                    welcome();
                }
            });
        });
    }

    private void showProject(Studio studio, Consumer<ProjectView> then) {
        var view = new ProjectView(this, studio, dialogs);
        project = view;
        content.setCenter(view);
        stage.setTitle(studio.places().project().getFileName() + " – Hook Studio");
        if (!studio.drafts().all().isEmpty()) {
            studio.tell("Unsaved changes from last time are back. Undo drops them.");
        }
        then.accept(view);
        services.work().start(() -> recents.add(studio.places()), found -> recent = found);
    }

    /** Runs the action once the user has saved or discarded any unsaved changes. */
    private void leave(Runnable then) {
        if (project == null || project.context().studio().drafts().all().isEmpty()) {
            then.run();
            return;
        }
        Context open = project.context();
        int unsaved = open.studio().drafts().all().size();
        open.dialog("Save your changes first?", 520)
                .text(open.places().project().getFileName() + " has unsaved changes in " + Words.count(unsaved, "file")
                        + ".")
                .action("Discard them", then, Styles.DANGER)
                .accept("Review and save", () -> new SaveDialog(open).show(then))
                .show();
    }

    private void press(KeyEvent event) {
        KeyCode key = event.getCode();
        if (key == KeyCode.ESCAPE) {
            if (dialogs.isOpen()) {
                dialogs.close();
            } else {
                services.work().cancelAll();
            }
        } else if (!dialogs.isOpen() && (event.isShortcutDown() || event.isAltDown() || key.isFunctionKey())) {
            List<Action> all = new ArrayList<>(actions());
            all.add(new Action("Search", "Shortcut+K", this::palette));
            all.addAll(project == null ? List.of() : project.keys());
            all.stream().filter(action -> action.matches(event)).findFirst().ifPresent(action -> {
                event.consume();
                action.run().run();
            });
        }
    }

    private static Thread daemon(Runnable task) {
        var thread = new Thread(task, "work");
        thread.setDaemon(true);
        return thread;
    }

    private void failed(Throwable error) {
        dialogs.tell(
                error instanceof InputException
                        ? String.valueOf(error.getMessage())
                        : new ErrorLog(Path.of(System.getProperty("java.io.tmpdir"))).report(error));
    }
}
