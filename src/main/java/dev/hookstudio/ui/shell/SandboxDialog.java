package dev.hookstudio.ui.shell;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.model.EffectiveConfig;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Places;
import dev.hookstudio.sandbox.backend.Sandbox;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.SandboxOptions;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Forms;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;

/** What the sandbox keeps from handlers, and what the user grants this project beyond that. */
final class SandboxDialog {
    private static final String UNWATCHED =
            "Unwatched, they take their true time, but a missed file or connection goes unnoticed. That lasts until this project is closed.";

    private SandboxDialog() {}

    static void show(Context context) {
        Studio studio = context.studio();
        Sandbox sandbox = studio.services().sandbox();
        EffectiveConfig config = studio.config().effective();
        BackgroundJobs.Task<Runnable> test = () -> {
            Sandbox.Readiness status = sandbox.status();
            Optional<String> backend = sandbox.backendFor(config);
            return backend.isPresent() ? () -> grants(context, backend.get(), status) : () -> consent(context, status);
        };
        studio.work().start("Testing the sandbox", test, Runnable::run);
    }

    private static void grants(Context context, String backend, Sandbox.Readiness status) {
        SandboxOptions runOptions = context.studio().runOptions();
        Grants grants = runOptions.grants();
        CheckBox network =
                Ui.checkBox("Allow the network", "Allow it, and really send HTTP handlers", grants.network());
        TextArea paths = Ui.named(
                new TextArea(grants.readable().stream().map(Path::toString).collect(joining("\n"))), "Readable paths");
        paths.setPromptText("One file or folder a line");
        paths.setPrefRowCount(3);
        TextField variables = Ui.field("Variables", "Names from your environment, separated by spaces");
        variables.setText(String.join(" ", grants.variables()));
        GridPane form = Forms.form();
        Forms.addRow(form, "Network", network);
        Forms.addRow(form, "Readable paths", paths);
        Forms.addRow(form, "Variables", variables);
        CheckBox watch = Ui.checkBox(
                "Watch handlers", "Watch handlers, and name what was kept from them", runOptions.isWatched());
        if (status.whyUnwatched().isEmpty()) {
            Forms.addRow(form, "Watching", watch);
            form.add(Ui.note(UNWATCHED), 1, form.getRowCount());
        }
        Runnable apply = () -> {
            runOptions.setWatched(watch.isSelected());
            List<String> names = Stream.of(variables.getText().split("[\\s,]+", -1))
                    .filter(name -> !name.isEmpty())
                    .toList();
            runOptions.grant(new Grants(network.isSelected(), paths(paths.getText(), context.places()), names));
        };
        context.dialog("Sandbox", 640)
                .add(Tone.ALLOW.label("Self-test passed. This project runs in " + backend + "."))
                .note(
                        "Handlers' writes are thrown away. Your home folder is empty to them, except for ~/.claude without its credentials, package caches and the toolchains on PATH. "
                                + status.whyUnwatched().map(why -> why + " ").orElse("")
                                + "Grants are kept in your preferences, so a project cannot grant itself anything.")
                .add(form)
                .accept("Apply", apply)
                .show();
    }

    private static List<Path> paths(String lines, Places places) {
        return lines.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .map(line -> line.startsWith("~/")
                        ? places.home().resolve(line.substring(2))
                        : places.project().resolve(line))
                .map(Path::normalize)
                .toList();
    }

    private static void consent(Context context, Sandbox.Readiness status) {
        SandboxOptions runOptions = context.studio().runOptions();
        context.dialog("There is no sandbox on this machine", 600)
                .text(status.whyNot())
                .note(
                        "Lifecycle and match-only replay show which handlers would fire without running them. If you run handlers without a sandbox, they can change your files, "
                                + "read your secrets and use your network. Your consent lasts until this project is closed.")
                .action(
                        runOptions.isUnsandboxed() ? "Stop running handlers" : "Run handlers without a sandbox",
                        () -> runOptions.setUnsandboxed(!runOptions.isUnsandboxed()),
                        Styles.DANGER)
                .show();
    }
}
