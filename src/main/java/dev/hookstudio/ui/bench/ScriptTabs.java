package dev.hookstudio.ui.bench;

import atlantafx.base.theme.Styles;
import dev.hookstudio.bench.Coverage;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.FileEditor;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The input, and beside it a tab for each script that the event's handlers start or load. */
final class ScriptTabs extends StackPane {
    private record ScriptTab(Tab tab, FileEditor editor, Label legend) {}

    private final Studio studio;
    private final BenchViewModel bench;
    private final CasesViewModel cases;
    private final TabPane tabs = Ui.named(new TabPane(), "Input and scripts");
    private final Tab input;
    private final Map<Path, ScriptTab> pages = new LinkedHashMap<>();
    private List<Path> shown = List.of();
    private String event = "";

    ScriptTabs(Context context, BenchViewModel bench, CasesViewModel cases, Node inputPane) {
        this.studio = context.studio();
        this.bench = bench;
        this.cases = cases;
        this.input = new Tab("Input", inputPane);
        tabs.getTabs().add(input);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        tabs.getStyleClass().addAll(Styles.DENSE, "script-tabs");
        Runnable newScript = () -> context.navigator().addHook("PreToolUse", "Bash|PowerShell");
        Button create = Ui.button("Write my own", Feather.PLUS, newScript, Styles.FLAT, Styles.SMALL);
        StackPane corner = Ui.styled(new StackPane(create), "over-tabs");
        corner.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setAlignment(corner, Pos.TOP_RIGHT);
        getChildren().addAll(tabs, corner);
        setMinWidth(360);
        Ui.watch(List.of(studio.snapshot(), bench.loads), this::list);
        Ui.watch(
                List.of(cases.coverage, bench.openCase, tabs.getSelectionModel().selectedItemProperty()),
                this::describe);
        studio.revision().subscribe((old, now) -> {
            if (pages.values().stream().anyMatch(page -> page.editor().isBeingEdited())) {
                cases.enableAutoRun();
            }
            describe();
        });
    }

    void showInput() {
        tabs.getSelectionModel().select(input);
    }

    /** Empty while the input is shown. */
    Optional<FileEditor> editor() {
        return pages.values().stream()
                .filter(this::isSelected)
                .map(ScriptTab::editor)
                .findFirst();
    }

    /** False if the file has no tab. */
    boolean reveal(Path file, int line) {
        if (!shown.contains(file)) {
            return false;
        }
        ScriptTab page = page(file);
        tabs.getSelectionModel().select(page.tab());
        page.editor().reveal(line);
        page.editor().focus();
        return true;
    }

    /** The selected tab stays open, even if a half-typed edit means that no handler loads its file any more. */
    private void list() {
        if (bench.problem().isEmpty()) {
            event = bench.trial().event().name();
        }
        Snapshot now = studio.snapshot().get();
        Stream<Path> used = now.code().entrySet().stream()
                .filter(code -> code.getKey().firesOn().equals(event))
                .flatMap(code -> code.getValue().stream());
        Stream<Path> open = shown.stream()
                .filter(file -> isSelected(page(file)) && now.config().view().isFile(file));
        shown = Stream.concat(used, open).distinct().toList();
        List<Tab> wanted = shown.stream().map(file -> page(file).tab()).toList();
        tabs.getTabs().removeIf(tab -> !tab.equals(input) && !wanted.contains(tab));
        wanted.stream().filter(tab -> !tabs.getTabs().contains(tab)).forEach(tabs.getTabs()::add);
        describe();
    }

    private ScriptTab page(Path file) {
        return pages.computeIfAbsent(file, key -> {
            var editor = new FileEditor(studio, "Script " + file.getFileName());
            Label legend = Ui.text("", "muted", "legend");
            var tab = new Tab("", new VBox(legend, Ui.grow(editor)));
            tab.setTooltip(Ui.tooltip(studio.places().show(file)));
            return new ScriptTab(tab, editor, legend);
        });
    }

    /** Asks the selection model, because {@link Tab#isSelected} is updated only after its listeners have run. */
    private boolean isSelected(ScriptTab page) {
        return page.tab().equals(tabs.getSelectionModel().getSelectedItem());
    }

    private void describe() {
        pages.forEach((file, page) -> {
            page.tab().setText(file.getFileName() + (studio.drafts().has(file) ? " *" : ""));
            if (isSelected(page)) {
                page.editor().open(file);
                mark(file, page);
            }
        });
    }

    private void mark(Path file, ScriptTab page) {
        Optional<Coverage.ScriptLines> lines = Optional.ofNullable(
                        cases.coverage.get().scripts().get(file))
                .filter(known ->
                        !studio.drafts().has(file) || studio.drafts().text(file).equals(Optional.of(known.text())));
        Optional<Set<Integer>> ran = lines.flatMap(
                known -> bench.savedCase().map(saved -> known.ran().get(saved.trial())));
        Set<Integer> unreached = lines.map(Coverage.ScriptLines::unreached).orElse(Set.of());
        page.editor().markLines(ran.orElse(Set.of()), unreached);
        String legend = lines.isEmpty()
                ? "Lines are marked once rows have run this script under bash or Python."
                : ran.isEmpty() && bench.savedCase().isPresent()
                        ? "The selected row's lines are not known: it has not been traced."
                        : "› ran for the selected row     × no row reaches it";
        page.legend().setText(legend);
    }
}
