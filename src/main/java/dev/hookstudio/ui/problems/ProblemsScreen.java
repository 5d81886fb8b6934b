package dev.hookstudio.ui.problems;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Fix;
import dev.hookstudio.lint.Fixes;
import dev.hookstudio.lint.Ignores;
import dev.hookstudio.lint.Linter;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.Language;
import dev.hookstudio.ui.common.Tables;
import dev.hookstudio.ui.common.Tone;
import dev.hookstudio.ui.common.Ui;
import dev.hookstudio.ui.common.Viewer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.collections.SetChangeListener;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Every finding with its consequence, its rule and its fix. */
public final class ProblemsScreen implements Screen {
    private final Context context;
    private final Studio studio;
    private final ProblemsViewModel model;
    private final BorderPane root = new BorderPane();
    private final BorderPane details = new BorderPane();
    private final TextField filter = Ui.field("Filter", "Filter");
    private final ListView<ProblemsViewModel.Entry> list;
    private final SplitPane split;

    public ProblemsScreen(Context context) {
        this.context = context;
        this.studio = context.studio();
        this.model = new ProblemsViewModel(studio);
        this.list = Ui.styled(Tables.list("Findings", this::cell), "tall");
        this.split = Ui.split(Orientation.HORIZONTAL, 0.55, list, details);
        details.setMinSize(0, 0);
        list.getSelectionModel()
                .selectedItemProperty()
                .addListener(
                        (observable, old, entry) -> Optional.ofNullable(entry).ifPresent(this::describe));
        root.setTop(toolbar());
        model.severities.addListener((SetChangeListener<Severity>) change -> update());
        Stream.of(model.filter, model.grouping, model.showIgnored)
                .forEach(value -> value.addListener((observable, old, now) -> update()));
        Ui.watch(studio.snapshot(), now -> update());
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void find() {
        filter.requestFocus();
    }

    @Override
    public boolean next() {
        if (!list.getItems().isEmpty()) {
            select((list.getSelectionModel().getSelectedIndex() + 1)
                    % list.getItems().size());
        }
        return true;
    }

    /** Applies the fix that is on screen. From another screen, it first shows the selected handler's. */
    public void quickFix(boolean onScreen) {
        if (onScreen) {
            Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                    .map(entry -> entry.finding().fix())
                    .ifPresent(this::apply);
            return;
        }
        List<Finding> own = Optional.ofNullable(studio.selected().get())
                .map(studio.snapshot().get()::findingsOn)
                .orElse(List.of());
        context.navigator().show(Screen.Id.PROBLEMS);
        IntStream.range(0, list.getItems().size())
                .filter(i -> own.contains(list.getItems().get(i).finding()))
                .findFirst()
                .ifPresent(this::select);
    }

    private Node toolbar() {
        HBox bar = Ui.bar();
        for (Severity severity : Severity.values()) {
            String title = Words.capital(Words.id(severity)) + "s";
            CheckBox shown = Ui.whole(Ui.named(new CheckBox(), title));
            shown.setSelected(true);
            shown.selectedProperty().addListener((observable, old, on) -> {
                if (on) {
                    model.severities.add(severity);
                } else {
                    model.severities.remove(severity);
                }
            });
            Ui.watch(
                    studio.snapshot(),
                    now -> shown.setText(title + " " + now.lint().count(severity)));
            bar.getChildren().add(shown);
        }
        ToggleButton ignored = Ui.whole(Ui.named(new ToggleButton(), "Ignored"));
        ComboBox<ProblemsViewModel.Grouping> grouping =
                Ui.choice("Group by", List.of(ProblemsViewModel.Grouping.values()), one -> "By " + Words.id(one));
        Button fixAll = Ui.button("Apply safe fixes", Feather.TOOL, this::fixAll);
        Ui.watch(studio.snapshot(), now -> {
            ignored.setText("Ignored " + now.lint().ignored().size());
            fixAll.setDisable(!model.hasSafeFixes());
        });
        model.showIgnored.bind(ignored.selectedProperty());
        model.grouping.bind(grouping.valueProperty());
        model.filter.bind(filter.textProperty());
        bar.getChildren().addAll(ignored, grouping, filter, Ui.spacer(), fixAll);
        return bar;
    }

    private void update() {
        int was = list.getSelectionModel().getSelectedIndex();
        list.getSelectionModel().clearSelection();
        list.getItems().setAll(model.entries());
        boolean sound = studio.snapshot().get().findings().isEmpty() && !model.showIgnored.get();
        root.setCenter(
                !list.getItems().isEmpty()
                        ? split
                        : sound
                                ? Ui.empty(
                                        "No problems found",
                                        "Reading the files shows nothing wrong. What only a run can show, the bench and replay report.",
                                        Ui.button(
                                                "Open the bench",
                                                () -> context.navigator().show(Screen.Id.BENCH)))
                                : Ui.empty("Nothing to show", "No finding fits the choices above."));
        if (!list.getItems().isEmpty()) {
            list.getSelectionModel()
                    .select(Math.max(0, Math.min(was, list.getItems().size() - 1)));
        }
    }

    private void select(int index) {
        list.getSelectionModel().select(index);
        list.scrollTo(Math.max(0, index - 3));
    }

    private Node cell(ProblemsViewModel.Entry entry) {
        Finding finding = entry.finding();
        Label severity = Tone.of(finding.severity()).label(Words.id(finding.severity()));
        Label line = Ui.label(":" + finding.line(), "muted", "mono");
        severity.setMinWidth(80);
        line.setMinWidth(36);
        HBox row = Ui.row(severity, line, Ui.text(finding.message()));
        row.setAlignment(Pos.TOP_LEFT);
        return entry.heading().isEmpty() ? row : new VBox(Ui.GAP, Ui.label(entry.heading(), "strong"), row);
    }

    private void describe(ProblemsViewModel.Entry entry) {
        Finding finding = entry.finding();
        Fix fix = finding.fix();
        HBox buttons = Ui.row(
                Ui.button("Open source", () -> context.navigator().openSource(finding.file(), finding.line())),
                entry.ignored()
                        ? Ui.button(
                                "Stop ignoring",
                                () -> studio.edit(step -> Ignores.remove(step, studio.places(), finding)))
                        : Ui.button(
                                "Ignore…",
                                () -> context.dialogs()
                                        .ask(
                                                "Ignore this finding",
                                                "Say why, for your teammates. It is kept under .hook-studio.",
                                                "",
                                                "Ignore",
                                                reason -> studio.edit(
                                                        step -> Ignores.add(step, studio.places(), finding, reason)))));
        VBox body = Ui.styled(
                Ui.column(
                        Ui.label(
                                studio.places().show(finding.file()) + ":" + finding.line() + ":" + finding.column(),
                                "muted",
                                "mono"),
                        buttons),
                "padded");
        if (fix != null) {
            buttons.getChildren().add(0, Ui.button("Apply fix", Feather.TOOL, () -> apply(fix), Styles.ACCENT));
            var preview = Ui.styled(new Viewer("Fix preview"), "framed");
            studio.attempt(() -> preview.show(Fixes.preview(fix, studio.config()), Language.DIFF));
            body.getChildren().addAll(Ui.text(fix.title(), "strong"), Ui.grow(preview));
            if (!fix.effect().isEmpty()) {
                body.getChildren().add(Tone.UNKNOWN.banner(Ui.text("Changes behaviour: " + fix.effect())));
            }
        }
        body.getChildren()
                .addAll(
                        Ui.label(finding.rule().id(), "heading"),
                        Ui.text(finding.rule().explanation().replace("`", ""), "muted"));
        details.setTop(Tone.of(finding.severity()).banner(Ui.text(finding.message(), "strong")));
        details.setCenter(body);
    }

    private void apply(Fix fix) {
        if (studio.edit(fix.change())) {
            studio.tell("Applied as a draft: " + fix.title());
        }
    }

    private void fixAll() {
        studio.withDrafts(drafts -> {
            List<Finding> fixed = Fixes.applyCertain(drafts, studio.places(), Linter.ofThisSystem());
            context.dialogs()
                    .show(
                            Words.count(fixed.size(), "problem") + " fixed, as drafts",
                            880,
                            Ui.column(
                                    Ui.text(fixed.stream()
                                            .limit(20)
                                            .map(this::whatWasFixed)
                                            .collect(joining("\n"))),
                                    Ui.text("Save shows each file's diff. One Undo takes them all back.", "muted")));
        });
    }

    private String whatWasFixed(Finding finding) {
        Fix fix = Objects.requireNonNull(finding.fix());
        return "• " + studio.places().show(finding.file()) + ":" + finding.line() + "  " + fix.described();
    }
}
