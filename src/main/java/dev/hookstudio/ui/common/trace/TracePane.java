package dev.hookstudio.ui.common.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.Bench;
import dev.hookstudio.config.load.Configuration;
import dev.hookstudio.dispatch.Execution;
import dev.hookstudio.dispatch.HandlerRun;
import dev.hookstudio.dispatch.Invocation;
import dev.hookstudio.dispatch.Trace;
import dev.hookstudio.dispatch.TraceJson;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.HandlerType;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.model.Places;
import dev.hookstudio.permission.Ruling;
import dev.hookstudio.replay.git.TrackedFiles;
import dev.hookstudio.report.Guide;
import dev.hookstudio.report.TraceReport;
import dev.hookstudio.share.Shareable;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.BackgroundJobs;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.common.MissingScript;
import dev.hookstudio.ui.common.editor.Language;
import dev.hookstudio.ui.common.editor.TextViewer;
import dev.hookstudio.ui.common.verify.AskClaudeBar;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A trace: the verdict first, then who sees what, then each handler's raw output. The bench and replay share it. */
public final class TracePane extends VBox {
    private static final double ROW_HEIGHT = 28;
    private static final double HEADER_HEIGHT = 36;
    private static final double OUTPUT_HEIGHT = 150;
    private static final double VERDICT_HEIGHT = 72;
    public static final double STALE_OPACITY = 0.45;

    private final Context context;
    private final TraceViewModel model;
    private final VBox notice = new VBox();
    private final VBox findings = new VBox();
    private final VBox rewrite = new VBox();
    private final VBox summary = new VBox();
    private final TableView<HandlerRun> table = Tables.table("Handlers");
    private final Label why = Ui.note("");
    private final Hyperlink place = Ui.named(Ui.inlineLink("", () -> {}), "Source of the handler");
    private final RunDetails details;
    private final GrantOffers grants;
    private final AskClaudeBar askClaude;
    private final HBox about;
    private final ScrollPane top = new ScrollPane(summary) {
        /** Measures the summary with its text wrapped, which a scroll pane does not do by itself. */
        @Override
        protected double computePrefHeight(double width) {
            return Math.min(
                    summary.prefHeight(TracePane.this.getWidth() - 2 * Ui.GAP) + 2, TracePane.this.getHeight() * 0.45);
        }

        @Override
        protected double computeMinHeight(double width) {
            return Math.min(computePrefHeight(width), VERDICT_HEIGHT);
        }
    };
    private @Nullable Consumer<Handler> runAlone;
    private boolean filling;

    /** The action runs the trace's event again, after a grant. */
    public TracePane(Context context, Runnable runAgain) {
        this.context = context;
        this.details = new RunDetails(context.places());
        this.grants = new GrantOffers(context.studio(), runAgain);
        this.askClaude = new AskClaudeBar(context);
        this.model = new TraceViewModel(context.studio(), () -> getScene() != null);
        Tables.text(table, "Handler", 130, run -> run.handler().name());
        Tables.text(table, "Layer", 76, run -> run.handler().layer().title());
        Tables.text(
                table, "Exit", 50, run -> run.exitCode().map(String::valueOf).orElse(""));
        Tables.column(
                table, "Effect", 150, run -> Tone.of(run).label(run.effect() + (decides(run) ? " (decides)" : "")));
        Tables.text(table, "Time", 70, run -> run.reply() == null ? "" : run.millis() + " ms");
        table.getSelectionModel().selectedItemProperty().subscribe((old, run) -> {
            if (run != null && !filling) {
                model.pick(run);
                describe(run);
            }
        });
        model.notes.subscribe((old, now) -> showNotes(now));
        top.setFitToWidth(true);
        Ui.onChange(List.of(widthProperty(), heightProperty()), top::requestLayout);

        about = Ui.styled(
                Ui.bar(new VBox(place, why), Ui.spacer(), Menus.button("Actions", this::actions)), "pane-bar");
        about.setMinHeight(Region.USE_PREF_SIZE);
        notice.setMinHeight(Region.USE_PREF_SIZE);
        setMinSize(0, 0);
        // Where room is short, the summary and the table scroll, and the output stays readable.
        details.setMinHeight(OUTPUT_HEIGHT);
        details.setPrefHeight(OUTPUT_HEIGHT);
    }

    /** Offers "Run this handler alone". */
    public void onRunAlone(Consumer<Handler> action) {
        runAlone = action;
    }

    /** Puts strips above the verdict, where they never scroll out of sight. */
    public void setNotice(Node... strips) {
        if (!notice.getChildren().equals(List.of(strips))) {
            notice.getChildren().setAll(strips);
        }
    }

    /** Fades the verdict and the table. The output stays readable, because the user needs it to fix the script. */
    public void setStale(boolean stale) {
        Stream.of(top, table).forEach(part -> part.setOpacity(stale ? STALE_OPACITY : 1));
    }

    /** F4. False if no handler is shown. */
    public boolean openSource() {
        return model.openSource(context.navigator()::openSource);
    }

    /** Opens the current source of a handler, which may come from an older version of the settings. */
    public void openEntry(Handler handler) {
        model.openEntry(handler, context.navigator()::openSource);
    }

    /** Whether the selected row is the user's own choice. */
    public boolean isPicked() {
        return model.isPicked();
    }

    /** Shows something else in the trace's place, such as why there is none. */
    public void showInstead(Node node) {
        model.clear();
        arrange(Ui.grow(node));
    }

    /** Shows a handler's output while it runs. */
    public void showLive(Node heading, Invocation invocation) {
        arrange(heading, Ui.grow(details));
        details.showLive(invocation);
    }

    /** The preferred handler, if any, is selected instead of the deciding or failing one. Notes go below the verdict. */
    public void show(Trace shown, @Nullable Handler preferred, Node... notes) {
        model.show(shown, preferred);
        grants.show(shown.withheld());
        askClaude.offer(shown);
        Tone tone = Tone.of(shown);
        Label verdict = Ui.named(Ui.styled(tone.text(shown.verdict()), "verdict"), "Verdict");
        verdict.setAccessibleText(shown.verdict());
        Label time = Ui.keepWidth(Ui.muted(shown.millis() == 0 ? "" : shown.millis() + " ms"));
        Node banner = tone.banner(verdict, Ui.spacer(), time);
        Focus.keep(summary, () -> {
            summary.getChildren()
                    .setAll(banner, decidingRule(shown), askClaude, grants, findings, seen(shown), rewrite);
            summary.getChildren().addAll(notes);
        });
        HandlerRun selected = model.selected.get();
        if (selected == null) {
            HookEvent event = shown.event();
            Button add = Ui.button(
                    "Add a hook", Feather.PLUS, () -> context.navigator().addHook(event.name(), event.tool()));
            String title = "No layer has a " + event.name() + " handler";
            arrange(notice, top, Ui.grow(Ui.empty(title, "Add one to see what it does with this event.", add)));
        } else {
            list(shown, selected);
            describe(selected);
            arrange(notice, top, table, about, Ui.grow(details));
        }
    }

    private Node decidingRule(Trace shown) {
        return shown.ruling()
                .map(Ruling::rule)
                .<Node>map(rule -> Ui.paneBar(
                        Ui.keepWidth(Ui.muted(Ui.title(rule.list()) + " rule")),
                        Ui.named(context.sourceLink(rule.source().file(), rule.line()), "Deciding rule")))
                .orElseGet(Region::new);
    }

    private void arrange(Node... parts) {
        if (!getChildren().equals(List.of(parts))) {
            boolean focused = Focus.isIn(this);
            Focus.keep(this, () -> getChildren().setAll(parts));
            if (focused && !Focus.isIn(this)) {
                (table.getParent() != null ? table : parts[parts.length - 1]).requestFocus();
            }
        }
    }

    private void list(Trace shown, HandlerRun selected) {
        List<HandlerRun> runs = shown.allRuns().stream()
                .sorted(Comparator.comparing(run -> !run.isChosen()))
                .toList();
        filling = true;
        table.getItems().setAll(runs);
        table.getSelectionModel().clearAndSelect(runs.indexOf(selected));
        filling = false;
        table.setMinHeight(HEADER_HEIGHT + ROW_HEIGHT * Math.min(runs.size(), 3));
        table.setPrefHeight(HEADER_HEIGHT + ROW_HEIGHT * Math.min(runs.size(), 5));
        if (!model.isPicked()) {
            table.scrollTo(Math.max(0, runs.indexOf(selected) - 2));
        }
    }

    private boolean decides(HandlerRun run) {
        Trace shown = model.trace.get();
        return shown != null && shown.decidingRun().filter(run::equals).isPresent();
    }

    private void showNotes(TraceViewModel.TraceNotes notes) {
        findings.getChildren()
                .setAll(notes.findings().stream().map(this::banner).toList());
        rewrite.getChildren().clear();
        if (notes.rewrite() != null) {
            TextViewer diff = new TextViewer("Rewritten input").show(notes.rewrite(), Language.DIFF);
            diff.setMinHeight(110);
            rewrite.getChildren()
                    .addAll(Ui.label("The input becomes", "muted", "padded"), diff.whenEmpty("The same as before."));
        }
    }

    private Node banner(Finding finding) {
        // Name the handler, because the verdict above may be about another one.
        String whose = finding.handler() == null ? "" : finding.handler().name() + ": ";
        HBox banner = Tone.UNKNOWN.banner(Ui.text(Words.printable(whose + finding.message())));
        if (finding.fix() != null) {
            Button fix = Ui.button(finding.fix().title(), () -> model.fix(finding), Styles.SMALL);
            banner.getChildren()
                    .addAll(Ui.spacer(), Ui.withTooltip(fix, finding.fix().described()));
        }
        MissingScript.offer(context, finding).ifPresent(banner.getChildren()::add);
        return banner;
    }

    private static Node seen(Trace shown) {
        GridPane grid = Ui.styled(Ui.form(), "padded");
        String nothing = shown.incomplete() ? "unknown" : "nothing";
        Ui.addRow(grid, "Claude sees", texts(TraceViewModel.claudeSees(shown), nothing));
        Ui.addRow(grid, "The user sees", texts(shown.toUser(), nothing));
        if (!shown.later().isEmpty()) {
            Ui.addRow(grid, "On a later turn", texts(shown.later(), nothing));
        }

        Ui.alignTop(grid);
        return grid;
    }

    private static Label texts(List<String> texts, String nothing) {
        String joined = texts.stream().map(text -> Words.brief(text, 600)).collect(joining("\n"));
        return texts.isEmpty() ? Ui.note(nothing) : Ui.text(Words.printable(joined));
    }

    private void describe(HandlerRun run) {
        Handler handler = run.handler();
        Places places = context.places();
        Optional<FailureSite> failure = model.failure(run);
        place.setText(failure.map(site -> places.show(site.script()) + ":" + site.line())
                .orElse(places.show(handler.source().file()) + ":" + handler.line()));
        place.setOnAction(event -> failure.ifPresentOrElse(
                site -> context.navigator().openSource(site.script(), site.line()), () -> openEntry(handler)));
        Execution execution = run.reply() == null ? null : run.execution();
        why.setText(Words.brief(run.why(), 240) + ". " + (execution == null ? "" : execution.note()));
        details.show(requireNonNull(model.trace.get()).event(), run);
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
