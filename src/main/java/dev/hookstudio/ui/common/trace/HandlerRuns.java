package dev.hookstudio.ui.common.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.OutcomeText;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.replay.git.TrackedFiles;
import dev.hookstudio.report.Guide;
import dev.hookstudio.report.TraceReport;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A trace's handlers, a line each. One is open, and those with nothing to say are folded into one line. */
final class HandlerRuns extends VBox {
    private final Context context;
    private final TraceViewModel model;
    private final Hyperlink place = Ui.named(Ui.inlineLink("", () -> {}), "Source of the handler");
    private final RunDetails details;
    private @Nullable Consumer<Handler> runAlone;
    private boolean unfolded;
    private boolean open;

    HandlerRuns(Context context, TraceViewModel model) {
        this.context = context;
        this.model = model;
        this.details = Layouts.grow(new RunDetails(context.places(), place, Menus.button("Actions", this::actions)));
        place.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    }

    void onRunAlone(Consumer<Handler> action) {
        runAlone = action;
    }

    void show(Trace shown) {
        HandlerRun selected = model.selected.get();
        if (selected == null) {
            HookEvent event = shown.event();
            Button add = Ui.button(
                    "Add a hook", Feather.PLUS, () -> context.navigator().addHook(event.name(), event.tool()));
            String title = "No layer has a " + event.name() + " handler";
            getChildren()
                    .setAll(Layouts.grow(Layouts.empty(title, "Add one to see what it does with this event.", add)));
            return;
        }
        HandlerGroups groups = HandlerGroups.of(shown, model.isPreferred() ? selected : null);
        open = model.isPicked() || groups.prominent().contains(selected);
        unfolded = open && groups.folded().contains(selected);
        arrange(shown, groups);
    }

    private void arrange(Trace shown, HandlerGroups groups) {
        List<Node> parts = new ArrayList<>();
        Consumer<HandlerRun> add = run -> {
            boolean opened = open && run.equals(model.selected.get());
            parts.add(
                    line(opened, heading(shown, run), "Handler " + run.handler().shortName(), () -> {
                        open = !opened;
                        model.pick(run);
                        arrange(shown, groups);
                    }));
            if (opened) {
                parts.add(describe(shown, run));
            }
        };
        groups.prominent().forEach(add);
        if (!groups.folded().isEmpty()) {
            parts.add(line(unfolded, Layouts.row(Ui.muted(groups.foldTitle())), "Other handlers", () -> {
                unfolded = !unfolded;
                arrange(shown, groups);
            }));
            groups.folded().stream().filter(run -> unfolded).forEach(add);
        }
        Focus.replaceChildren(this, parts.toArray(Node[]::new));
    }

    private static Button line(boolean opened, HBox content, String name, Runnable toggle) {
        content.getChildren().add(0, new FontIcon(opened ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT));
        Button line = Ui.named(Ui.button("", toggle, Styles.FLAT, "handler-line"), name);
        line.setGraphic(content);
        line.setMinWidth(0);
        line.setMaxWidth(Double.MAX_VALUE);
        return line;
    }

    /** The verdict has already said what the deciding handler did, and in which layer it is. */
    private static HBox heading(Trace shown, HandlerRun run) {
        Handler handler = run.handler();
        HBox row = Layouts.row(Ui.label(Words.printable(handler.name()), "strong"));
        if (shown.decidingRun().filter(run::equals).isEmpty()) {
            row.getChildren().add(Layouts.keepWidth(Ui.muted(handler.layer().title())));
            row.getChildren().add(Layouts.keepWidth(Tone.of(run).label(OutcomeText.effect(run))));
        }
        if (run.reply() != null) {
            run.exitCode().ifPresent(code -> row.getChildren().add(Layouts.keepWidth(Ui.muted("exit " + code))));
            row.getChildren().add(Layouts.keepWidth(Ui.muted(run.millis() + " ms")));
        }
        return row;
    }

    private Node describe(Trace shown, HandlerRun run) {
        Handler handler = run.handler();
        Places places = context.places();
        Optional<FailureSite> failure = model.failure(run);
        Optional<Path> script = model.script(run);
        place.setText(failure.map(site -> places.show(site.script()) + ":" + site.line())
                .or(() -> script.map(file -> "Open script"))
                .orElse(places.show(handler.source().file()) + ":" + handler.line()));
        place.setOnAction(event -> failure.or(() -> script.map(file -> new FailureSite(file, 1)))
                .ifPresentOrElse(
                        site -> context.navigator().openSource(site.script(), site.line()), () -> openEntry(handler)));
        details.show(shown.event(), run);
        return details;
    }

    private void openEntry(Handler handler) {
        model.openEntry(handler, context.navigator()::openSource);
    }

    private List<MenuItem> actions() {
        HandlerRun run = requireNonNull(model.selected.get());
        Trace shown = requireNonNull(model.trace.get());
        Execution execution = run.execution();
        Consumer<Handler> alone = runAlone;
        List<MenuItem> items =
                new ArrayList<>(List.of(Menus.item("Open its entry in the settings", () -> openEntry(run.handler()))));
        if (alone != null) {
            items.add(Menus.item("Run this handler alone", () -> alone.accept(run.handler())));
        }
        if (execution != null
                && run.handler().type() == HandlerType.COMMAND
                && !execution.evidence().request().isEmpty()) {
            items.add(Menus.item("Copy as a shell command", () -> {
                Ui.copy(Bench.asShellCommand(shown.event(), execution));
                context.studio().tell("Copied. In your shell it runs without the sandbox.");
            }));
        }
        items.add(Menus.item("Export for a teammate, as HTML…", () -> export(shown, "why.html", TraceReport::html)));
        items.add(Menus.item(
                "Export for a teammate, as Markdown…", () -> export(shown, "why.md", TraceReport::markdown)));
        items.add(Menus.item("Show the trace as JSON", () -> {
            TextViewer json =
                    TextViewer.framed("Trace JSON", 520).show(Json.pretty(TraceJson.of(shown)), Language.JSON);
            context.dialogs().show("The trace", 860, json);
        }));
        return items;
    }

    private void export(Trace shown, String name, Function<TraceReport, String> format) {
        Configuration config = context.studio().config();
        BackgroundJobs.Task<byte[]> render = () -> {
            var shareable =
                    new Shareable(config, TrackedFiles.in(config.places().project()));
            return format.apply(new TraceReport(shown, config.places(), shareable))
                    .getBytes(UTF_8);
        };
        Consumer<Path> write = file -> context.studio().export(file, render, " " + Guide.ADVICE);
        context.dialogs().chooseTarget("Export this trace", name, write);
    }
}
