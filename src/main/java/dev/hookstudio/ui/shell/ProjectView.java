package dev.hookstudio.ui.shell;

import dev.hookstudio.bench.Trial;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.load.HookFile;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.RuleList;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Navigator;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.bench.BenchScreen;
import dev.hookstudio.ui.common.widgets.Dialogs;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Timers;
import dev.hookstudio.ui.common.widgets.Ui;
import dev.hookstudio.ui.layers.LayersScreen;
import dev.hookstudio.ui.layers.add.AddHookDialog;
import dev.hookstudio.ui.lifecycle.LifecycleScreen;
import dev.hookstudio.ui.problems.ProblemsScreen;
import dev.hookstudio.ui.replay.ReplayScreen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** One open project: the top bar, the five screens and the status bar. */
final class ProjectView extends BorderPane implements Navigator {
    private final Studio studio;
    private final Context context;
    private final Map<Screen.Id, Screen> screens = new EnumMap<>(Screen.Id.class);
    private final ObjectProperty<Screen.Id> current = new SimpleObjectProperty<>(Screen.Id.LAYERS);
    private final VBox above = new VBox();
    private final UndoKeys undoKeys;
    private final Animation poll;

    ProjectView(MainWindow shell, Studio studio, Dialogs dialogs) {
        this.studio = studio;
        this.context = new Context(studio, this, dialogs);
        this.undoKeys = new UndoKeys(studio, sceneProperty());
        setTop(new VBox(TopBar.of(shell, context, current, () -> projectMenu(shell)), above));
        // Below the screen, a notice that comes while the user types does not push the field away.
        setBottom(new VBox(new Notices(context), new StatusBar(context)));
        Listeners.watch(current, id -> setCenter(screen(id).view()));
        sceneProperty().subscribe((old, scene) -> focusScreen());
        current.subscribe((old, id) -> focusScreen());
        this.poll = Timers.every(1000, studio::refresh);

        poll.play();
        Animation pause = Timers.after(1500, studio.drafts()::endBurst);
        studio.revision().subscribe((old, now) -> pause.playFromStart());
    }

    Context context() {
        return context;
    }

    ReadOnlyObjectProperty<Screen.Id> current() {
        return current;
    }

    void showAbove(Node... strip) {
        above.getChildren().setAll(strip);
    }

    void close() {
        poll.stop();
        studio.close();
        screens.values().forEach(Screen::close);
    }

    @Override
    public void show(Screen.Id screen) {
        current.set(screen);
    }

    @Override
    public void openSource(Path file, int line) {
        if (!(screen(current.get()) instanceof BenchScreen bench && bench.reveal(file, line))) {
            ((LayersScreen) shown(Screen.Id.LAYERS)).openSource(file, line);
        }
    }

    @Override
    public void addHook(String event, String matcher) {
        ((LayersScreen) screen(Screen.Id.LAYERS)).addHook(event, matcher);
    }

    @Override
    public void protect(Protection suggested) {
        new AddHookDialog(context).show(suggested);
    }

    @Override
    public void openInBench(Trial trial) {
        ((BenchScreen) shown(Screen.Id.BENCH)).open(trial);
    }

    @Override
    public void testInBench(Handler handler) {
        ((BenchScreen) shown(Screen.Id.BENCH)).test(handler);
    }

    @Override
    public void saveAsCase(Trial trial, Trace trace) {
        ((BenchScreen) shown(Screen.Id.BENCH)).saveAsCase(trial, trace);
    }

    @Override
    public void openRecording(Path recording) {
        ((ReplayScreen) shown(Screen.Id.REPLAY)).open(recording);
    }

    @Override
    public void showSandbox() {
        SandboxDialog.show(context);
    }

    List<Action> actions() {
        Screen screen = screen(current.get());
        List<Action> actions = new ArrayList<>();
        for (Screen.Id id : Screen.Id.values()) {
            String keys = "Shortcut+" + (id.ordinal() + 1);
            actions.add(
                    new Action("Go to " + Ui.title(id), keys, () -> shown(id).focus()));
        }
        actions.add(new Action("Add hook", "", () -> addHook("", "")));
        for (RuleList list : RuleList.values()) {
            actions.add(new Action(
                    "Add rule: " + Words.id(list), "", () -> ((LayersScreen) shown(Screen.Id.LAYERS)).addRule(list)));
        }
        actions.addAll(List.of(
                new Action("Probe: find gaps in a guard", "", () -> ((BenchScreen) shown(Screen.Id.BENCH)).probe()),
                new Action("Insights", "", () -> ((ReplayScreen) shown(Screen.Id.REPLAY)).showInsights()),
                new Action("Review and save", "Shortcut+S", () -> new SaveDialog(context).show(() -> {})),
                new Action("Undo", "Shortcut+Z", () -> studio.withDrafts(Drafts::undo)),
                new Action("Redo", "Shortcut+Shift+Z", () -> studio.withDrafts(Drafts::redo)),
                new Action("Run", "Shortcut+Enter", screen::run),
                new Action("Run all", "Shortcut+Shift+Enter", screen::runAll),
                new Action("Filter or find", "Shortcut+F", screen::find),
                new Action("Open the selected handler's source", "F4", () -> {
                    if (!screen.openSource()) {
                        Optional.ofNullable(studio.selection().handler().get()).ifPresent(this::openSource);
                    }
                }),
                new Action("Next problem or change", "F8", () -> {
                    if (!screen.next()) {
                        shown(Screen.Id.PROBLEMS).next();
                    }
                }),
                new Action("Quick fix", "Alt+Enter", this::quickFix)));
        actions.addAll(projectActions());
        return actions;
    }

    private void quickFix() {
        ((ProblemsScreen) screen(Screen.Id.PROBLEMS)).quickFix(current.get() == Screen.Id.PROBLEMS);
    }

    /** The actions whose shortcuts apply now. */
    List<Action> keys() {
        boolean local = undoKeys.belongTo(getScene().getFocusOwner(), current.get() == Screen.Id.LAYERS);
        return actions().stream()
                .filter(action -> !local || !action.keys().endsWith("Z"))
                .toList();
    }

    /** Every handler, file and script, for the palette. */
    Stream<Action> destinations() {
        Snapshot now = studio.snapshot().get();
        Stream<Action> rules = now.config().effective().permissions().rules().stream()
                .map(rule -> new Action(
                        Ui.title(rule.list()) + " rule: " + rule.source().title() + " " + Words.brief(rule.shown(), 80),
                        "",
                        () -> openSource(rule)));
        Stream<Action> handlers = now.config().handlers().stream()
                .map(handler -> new Action(
                        handler.event() + ": " + handler.title(),
                        "",
                        () -> ((LayersScreen) shown(Screen.Id.LAYERS)).open(handler)));
        Stream<Action> files = Stream.concat(
                        now.config().files().stream().filter(HookFile::exists).map(HookFile::path),
                        now.scripts().stream())
                .map(file -> new Action("Edit " + studio.places().show(file), "", () -> openSource(file, 1)));
        return Stream.of(handlers, rules, files).flatMap(actions -> actions);
    }

    private List<Action> projectActions() {
        return List.of(
                new Action("Sync from another project…", "", () -> new SyncDialog(context).choose()),
                new Action("Sandbox and grants…", "", this::showSandbox),
                new Action("Restore a backup…", "", () -> BackupsDialog.show(context)));
    }

    private List<MenuItem> projectMenu(MainWindow shell) {
        List<MenuItem> items =
                new ArrayList<>(projectActions().stream().map(Action::item).toList());
        items.add(new SeparatorMenuItem());
        items.add(Menus.submenu("Open a sample", shell.sampleItems()));
        items.add(Menus.item("Close project", shell::backToWelcome));
        items.add(new SeparatorMenuItem());
        shell.actions().forEach(action -> items.add(action.item()));
        return items;
    }

    private void focusScreen() {
        if (getScene() != null) {
            // A split pane's items cannot take the focus until CSS has created its skin.
            getCenter().applyCss();
            screen(current.get()).focus();
        }
    }

    private Screen shown(Screen.Id id) {
        show(id);
        return screen(id);
    }

    private Screen screen(Screen.Id id) {
        return screens.computeIfAbsent(id, key -> switch (key) {
            case LAYERS -> new LayersScreen(context);
            case LIFECYCLE -> new LifecycleScreen(context);
            case BENCH -> new BenchScreen(context);
            case REPLAY -> new ReplayScreen(context);
            case PROBLEMS -> new ProblemsScreen(context);
        });
    }
}
