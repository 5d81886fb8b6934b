package dev.hookstudio.ui.problems;

import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Tables;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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

/** Every finding with its consequence, its explanation and its fix. */
public final class ProblemsScreen implements Screen {
    private final Context context;
    private final Studio studio;
    private final ProblemsViewModel model;
    private final BorderPane root = new BorderPane();

    private final TextField filter = Ui.field("Filter", "Filter");
    private final ListView<ProblemsViewModel.ListedFinding> list;
    private final SplitPane split;
    private boolean updating;

    public ProblemsScreen(Context context) {
        this.context = context;
        this.studio = context.studio();
        this.model = new ProblemsViewModel(studio);
        this.list = Ui.styled(Tables.list("Findings", this::cell), "tall");
        this.split =
                Layouts.split(Orientation.HORIZONTAL, 0.55, list, new FindingDetails(context, model, this::openSource));
        root.setTop(toolbar());
        Listeners.watch(List.of(model.listed, model.selected), this::updateList);
        Listeners.watch(model.emptiness, emptiness -> root.setCenter(content(emptiness)));
        list.getSelectionModel().selectedIndexProperty().addListener((observable, old, index) -> {
            if (!updating && index.intValue() >= 0) {
                model.select(index.intValue());
            }
        });
    }

    @Override
    public Node view() {
        return root;
    }

    @Override
    public void focus() {
        (list.getItems().isEmpty() ? filter : list).requestFocus();
    }

    @Override
    public boolean openSource() {
        model.selected
                .get()
                .ifPresent(one -> context.navigator()
                        .openSource(one.finding().file(), one.finding().line()));
        return model.selected.get().isPresent();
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
            model.applyFix();
            return;
        }
        List<Finding> own = Optional.ofNullable(studio.selection().handler().get())
                .map(studio.snapshot().get()::findingsOn)
                .orElse(List.of());
        context.navigator().show(Screen.Id.PROBLEMS);
        IntStream.range(0, list.getItems().size())
                .filter(i -> own.contains(list.getItems().get(i).finding()))
                .findFirst()
                .ifPresent(this::select);
    }

    private Node toolbar() {
        HBox bar = Layouts.bar();
        for (Severity severity : Severity.values()) {
            String title = Words.capital(Words.id(severity)) + "s";
            CheckBox shown = Layouts.keepWidth(Ui.named(new CheckBox(), title));
            shown.setSelected(true);
            shown.selectedProperty().addListener((observable, old, on) -> {
                if (on) {
                    model.severities.add(severity);
                } else {
                    model.severities.remove(severity);
                }
            });
            Listeners.watch(
                    studio.snapshot(),
                    now -> shown.setText(title + " " + now.lint().count(severity)));
            bar.getChildren().add(shown);
        }
        ToggleButton ignored = Layouts.keepWidth(Ui.named(new ToggleButton(), "Ignored"));
        ComboBox<ProblemsViewModel.Grouping> grouping =
                Choices.choice("Group by", List.of(ProblemsViewModel.Grouping.values()), one -> "By " + Words.id(one));
        Button fixAll = Ui.button(
                "Apply safe fixes",
                Feather.TOOL,
                () -> model.planSafeFixes(
                        plan -> SafeFixesDialog.show(context, plan.fixes(), () -> model.apply(plan))));
        Listeners.watch(studio.snapshot(), now -> {
            ignored.setText("Ignored " + now.lint().ignored().size());
            fixAll.setDisable(!model.hasSafeFixes());
        });
        model.showIgnored.bind(ignored.selectedProperty());
        model.grouping.bind(grouping.valueProperty());
        model.filter.bind(filter.textProperty());
        bar.getChildren().addAll(ignored, grouping, filter, Layouts.spacer(), fixAll);
        return bar;
    }

    private void updateList() {
        updating = true;
        Tables.update(list.getItems(), model.listed.get());
        int index = model.selectedIndex();
        if (index >= 0) {
            list.getSelectionModel().select(index);
        }
        updating = false;
    }

    private Node content(ProblemsViewModel.Emptiness emptiness) {
        return switch (emptiness) {
            case NOT_EMPTY -> split;
            case SOUND ->
                Layouts.empty(
                        "No problems found",
                        "Reading the files shows nothing wrong. What only a run can show, the bench and replay report.",
                        Ui.button("Open the bench", () -> context.navigator().show(Screen.Id.BENCH)));
            case UNCHECKED ->
                Layouts.empty(
                        "Not everything could be checked",
                        "What could not be read is named below. The other files show nothing wrong.");
            case FILTERED -> Layouts.empty("Nothing to show", "No finding fits the choices above.");
        };
    }

    private void select(int index) {
        list.getSelectionModel().select(index);
        list.scrollTo(Math.max(0, index - 3));
    }

    private Node cell(ProblemsViewModel.ListedFinding entry) {
        Finding finding = entry.finding();
        Label severity = Tone.of(finding.severity()).label(Words.id(finding.severity()));
        Label line = Ui.label(":" + finding.line(), "muted", "mono");
        severity.setMinWidth(80);
        line.setMinWidth(36);
        Label rule = Ui.hiddenIfEmpty(Ui.label(Words.printable(Words.brief(entry.rule(), 200)), "mono"));
        HBox row = Layouts.row(severity, line, new VBox(2, rule, Ui.text(finding.message())));
        row.setAlignment(Pos.TOP_LEFT);
        return entry.heading().isEmpty() ? row : new VBox(Layouts.GAP, Ui.label(entry.heading(), "strong"), row);
    }
}
