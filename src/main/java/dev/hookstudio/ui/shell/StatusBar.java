package dev.hookstudio.ui.shell;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.dispatch.Planner;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.system.SearchPath;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.SandboxOptions;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Problems, active handlers, the sandbox's state and running work, always in view. */
final class StatusBar extends HBox {
    StatusBar(Context context) {
        Studio studio = context.studio();
        Button problems = Ui.button("Problem count", () -> context.navigator().show(Screen.Id.PROBLEMS), Styles.FLAT);
        Label handlers = Ui.muted("");
        Listeners.watch(studio.snapshot(), now -> {
            problems.setText(Words.count(now.lint().count(Severity.ERROR), "error") + ", "
                    + Words.count(now.lint().count(Severity.WARNING), "warning"));
            var planner = new Planner(now.config().effective());
            long active = now.config().handlers().stream()
                    .filter(handler -> planner.whyNeverRuns(handler).isEmpty())
                    .count();
            int all = now.config().handlers().size() + now.parked().size();
            handlers.setText(active + " of " + Words.count(all, "handler") + " active");
        });
        Label working = Ui.muted("");
        Button cancel = Ui.named(
                Ui.button("Cancel (Esc)", studio.work()::cancelAll, Styles.FLAT, Styles.DANGER), "Cancel work");
        Listeners.watch(studio.work().status(), status -> {
            working.setText(status.isEmpty() ? "" : status + "…");
            Layouts.show(cancel, !status.isEmpty());
        });
        // The counts change with each edit, so they get fixed room.
        Layouts.fixWidth(problems, 170).setAlignment(Pos.CENTER_LEFT);
        Layouts.fixWidth(handlers, 160);
        getChildren().addAll(problems, handlers, searchPath(context), sandbox(context), unwatched(context));
        getChildren().addAll(Layouts.spacer(), working, cancel);
        setSpacing(2 * Layouts.GAP);
        setAlignment(Pos.CENTER_LEFT);
        getStyleClass().addAll("tool-row", "status-bar");
    }

    private static Button searchPath(Context context) {
        Button button = Ui.button("PATH in use", () -> {}, Styles.FLAT);
        Layouts.show(button, false);
        context.studio().work().start(SearchPath::current, path -> {
            button.setText(path.fromLoginShell() ? "PATH: login shell" : "PATH: inherited");
            button.setOnAction(event -> showFolders(context, path));
            Layouts.show(button, true);
        });
        return button;
    }

    private static void showFolders(Context context, SearchPath path) {
        String origin = path.fromLoginShell()
                ? "Handlers get the folders of your login shell's PATH, and of the one that the studio was started with."
                : "Handlers get the PATH that the studio was started with"
                        + (path.trouble().isEmpty() ? "." : ", because " + path.trouble() + ".");
        TextArea folders = Ui.named(
                new TextArea(path.folders().stream().map(Path::toString).collect(joining("\n"))), "Folders on PATH");
        folders.setEditable(false);
        context.dialog("PATH", 600)
                .text(origin + " A PATH in the settings' env replaces it.")
                .add(folders)
                .show();
    }

    /** Shown once in the status bar, instead of with every result. */
    private static Button unwatched(Context context) {
        Button button =
                Ui.button("Handlers are not watched", Feather.EYE_OFF, context.navigator()::showSandbox, Styles.FLAT);
        Studio studio = context.studio();
        SandboxOptions options = studio.runOptions();
        var impossible = new SimpleBooleanProperty();
        Listeners.watch(
                List.of(impossible, options.current()),
                () -> Layouts.show(button, impossible.get() || !options.isWatched()));
        Sandbox sandbox = studio.services().sandbox();
        Consumer<String> explain = why -> {
            button.setTooltip(Ui.tooltip(why));
            button.setOnAction(event -> context.dialogs().show("No footprints", 520, Ui.text(why)));
            impossible.set(true);
        };
        studio.work().start(sandbox::status, status -> status.whyUnwatched().ifPresent(explain));
        return button;
    }

    private static Button sandbox(Context context) {
        Studio studio = context.studio();
        Button button = Ui.button("Sandbox state", Feather.SHIELD, context.navigator()::showSandbox, Styles.FLAT);
        SandboxOptions options = studio.runOptions();
        var works = new SimpleObjectProperty<Optional<Boolean>>(Optional.empty());
        Runnable update = () -> {
            boolean unsafe = options.isUnsandboxed() || works.get().equals(Optional.of(false));
            String sandboxed = works.get().isEmpty()
                    ? "Sandbox: not tested yet"
                    : "Sandbox: " + options.grants().describe() + ", scratch copy";
            String unsandboxed =
                    options.isUnsandboxed() ? "No sandbox: handlers run on this machine" : "No sandbox: nothing runs";
            button.setText(unsafe ? unsandboxed : sandboxed);
            button.getStyleClass().remove(Styles.DANGER);
            if (unsafe) {
                button.getStyleClass().add(Styles.DANGER);
            }
        };
        Listeners.watch(List.of(works, options.current()), update);
        Sandbox sandbox = studio.services().sandbox();
        BackgroundJobs.Task<Boolean> test = () -> sandbox.status().backend().isPresent();
        studio.work().start("Testing the sandbox", test, passed -> works.set(Optional.of(passed)));
        return button;
    }
}
