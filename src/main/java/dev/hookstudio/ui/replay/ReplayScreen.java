package dev.hookstudio.ui.replay;

import atlantafx.base.theme.Styles;
import dev.hookstudio.replay.Filter;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Focus;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Timers;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javafx.animation.Animation;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Replays recorded sessions, and shows what a change to the hooks decides otherwise. */
public final class ReplayScreen implements Screen {
    private enum ReplayPage {
        EVENTS,
        INSIGHTS
    }

    private final Context context;
    private final ReplayViewModel model;
    private final BrowseViewModel browse;
    private final FollowViewModel follow;
    private final ReplayToolbar toolbar;
    private final ObjectProperty<ReplayPage> page = new SimpleObjectProperty<>(ReplayPage.EVENTS);
    private final TextField filter = Ui.field("Filter events", "Filter, such as outcome:denied -tool:Read");
    private final ReplayStatus status;
    private final Animation ticker;
    private final BorderPane view = new BorderPane();
    private final EventTable table;
    private final InsightsPane insights;
    private final StepPane details;
    private final VBox panes;
    private final Button open;

    public ReplayScreen(Context context) {
        this.context = context;
        this.model = new ReplayViewModel(context.studio());
        this.browse = new BrowseViewModel(context.studio().work(), model);
        this.follow = new FollowViewModel(context.studio(), model, browse);
        this.toolbar = new ReplayToolbar(context, model, browse, follow);
        this.table = new EventTable(browse, context.places(), model, follow.following::get);
        this.insights = new InsightsPane(context, row -> browse.reveal(row.number() - 1), model::runInSandbox);
        this.details = new StepPane(context, model, browse);
        this.open = Ui.button("Open a recording…", Feather.FOLDER, toolbar::chooseFile);
        this.status = new ReplayStatus(context, model, browse, follow, this::listDifferences, this::showInsights);
        Node overview = Ui.styled(
                new VBox(
                        2,
                        status.answer,
                        new TimelineStrip(browse, () -> model.matchesOnly() && !model.showsRecorded())),
                "tool-row");
        this.panes = new VBox(
                new GateBanner(context, model, this::focus),
                status.gaps,
                overview,
                UnknownCalls.bar(context, model),
                filterBar(),
                Layouts.grow(split()));
        view.setTop(toolbar.view());
        // In a low window the panes give way, so that the buttons at the bottom stay in view.
        view.setMinHeight(0);
        panes.setMinHeight(0);
        view.getStylesheets().add(Ui.resource(ReplayScreen.class, "replay.css"));

        this.ticker = Timers.everyWhile(250, model.running, this::refresh);
        Timers.everyWhile(250, follow.following, follow::poll);
        Listeners.watch(
                List.of(model.running, model.stale, model.results, browse.listing, follow.following), status::describe);
        Listeners.watch(List.of(model.choice, model.problem, model.searched), this::arrange);
        model.findRecordings();
    }

    public void open(Path recording) {
        model.open(recording);
    }

    public void showInsights() {
        page.set(ReplayPage.INSIGHTS);
        focus();
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void run() {
        model.run();
    }

    @Override
    public void runAll() {
        model.runInFull();
    }

    @Override
    public void focus() {
        // A split pane's items cannot take the focus until CSS has created its skin.
        view.applyCss();
        (!view.getCenter().equals(panes) ? open : page.get() == ReplayPage.EVENTS ? table.view() : insights)
                .requestFocus();
    }

    @Override
    public boolean openSource() {
        return details.openSource();
    }

    @Override
    public void find() {
        filter.requestFocus();
    }

    @Override
    public boolean next() {
        page.set(ReplayPage.EVENTS);
        browse.nextNotable();
        return true;
    }

    @Override
    public void close() {
        ticker.stop();
        follow.following.set(false);
        toolbar.pause();
        model.close();
    }

    private Node filterBar() {
        filter.textProperty().bindBidirectional(browse.query);
        filter.setTooltip(new Tooltip(Filter.HELP + "."));
        filter.setPrefWidth(360);
        Label count = Ui.muted("");
        Listeners.watch(
                browse.listing,
                listing ->
                        count.setText(String.format(Locale.ROOT, "%,d of %,d", listing.matching(), listing.total())));
        Label problem = Ui.label("", "toned", "block");
        problem.textProperty().bind(browse.queryProblem);
        Button clear =
                Ui.button("Clear the range", Feather.X, () -> browse.range.set(EventListing.Range.ALL), Styles.FLAT);
        Listeners.watch(browse.range, range -> Layouts.show(clear, !range.equals(EventListing.Range.ALL)));
        Button newest = Ui.button("Back to now", Feather.ARROW_DOWN, this::backToNow, Styles.FLAT);
        Listeners.watch(
                List.of(follow.following, browse.selected),
                () -> Layouts.show(newest, follow.following.get() && browse.selected.get() >= 0));
        Node pages = Choices.segments(page, Ui::title);
        return Layouts.bar(
                pages,
                Layouts.keepWidth(filter),
                Layouts.keepWidth(count),
                clear,
                newest,
                problem,
                Layouts.spacer(),
                status.differences,
                status.doubts,
                status.badLines);
    }

    private Node split() {
        Listeners.watch(model.complete, insights::show);
        var left = new StackPane();
        Listeners.watch(page, now -> left.getChildren().setAll(now == ReplayPage.EVENTS ? table.view() : insights));
        var right = new StackPane();
        var diagram = new FollowPane(context, browse);
        Listeners.watch(List.of(follow.following, browse.selected), () -> {
            Node wanted = follow.following.get() && browse.selected.get() < 0 ? diagram : details;
            if (!right.getChildren().contains(wanted)) {
                right.getChildren().setAll(wanted);
            }
        });
        SplitPane split = Layouts.split(Orientation.HORIZONTAL, 0.6, left, right);
        split.setMinHeight(0);
        return split;
    }

    private void backToNow() {
        browse.selected.set(-1);
        table.keepUp();
    }

    private void refresh() {
        browse.refresh();
        status.describe();
    }

    /** Shows the panes until it is known that there is nothing to replay, so that the table can take the focus at once. */
    private void arrange() {
        boolean focused = Focus.isIn(view.getCenter());
        view.setCenter(
                !model.problem.get().isEmpty()
                        ? instead("This cannot be replayed", model.problem.get() + ".")
                        : model.choice.get() == null && model.searched.get()
                                ? instead(
                                        "No recordings yet",
                                        "Claude Code's transcripts of this project and the logs in .claude/logs are listed here by themselves. You can also follow a session as it runs, open any other, or record each event from now on.")
                                : panes);
        if (focused && !Focus.isIn(view.getCenter())) {
            focus();
        }
    }

    private Node instead(String title, String explanation) {
        Button record = Ui.button("Install the recorder", model::toggleRecorder);
        record.disableProperty().bind(context.studio().snapshot().map(snapshot -> model.isRecording()));
        return Layouts.empty(title, explanation, open, record);
    }

    private void listDifferences() {
        page.set(ReplayPage.EVENTS);
        browse.query.set("is:different");
    }
}
