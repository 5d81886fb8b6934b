package dev.hookstudio.ui.bench;

import dev.hookstudio.bench.Coverage;
import dev.hookstudio.model.HookEvent;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.editor.FileEditor;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Listeners;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.BorderPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A script that the event's handlers start or load, with the lines that the cases reach. */
final class ScriptPane extends BorderPane {
    /** Null while no script is open. */
    final ObjectProperty<@Nullable Path> file = new SimpleObjectProperty<>();

    private final Context context;
    private final Studio studio;
    private final BenchViewModel bench;
    private final CasesViewModel cases;
    private final Label title = Ui.label("", "strong");
    private final Label legend = Ui.text("", "muted", "legend");

    /** One for each file, so that each keeps its caret. */
    private final Map<Path, FileEditor> editors = new HashMap<>();

    ScriptPane(Context context, BenchViewModel bench, CasesViewModel cases) {
        this.context = context;
        this.studio = context.studio();
        this.bench = bench;
        this.cases = cases;
        title.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        setTop(Layouts.bar(
                title, Layouts.spacer(), Ui.iconButton("Close the script", Feather.X, () -> file.set(null))));
        setBottom(legend);
        setMinWidth(240);
        Ui.styled(this, "script-pane");
        Listeners.onChange(List.of(file, cases.coverage, bench.openCase, studio.snapshot()), this::describe);
        studio.revision().subscribe((old, now) -> {
            if (editor().filter(FileEditor::isBeingEdited).isPresent()) {
                cases.enableAutoRun();
            }
            describe();
        });
    }

    /** A menu holds any number of scripts, where tabs would run out of room. */
    List<MenuItem> menu() {
        List<MenuItem> items = new ArrayList<>(Menus.items(scripts().stream(), this::name, one -> reveal(one, 0)));
        if (!items.isEmpty()) {
            items.add(new SeparatorMenuItem());
        }
        items.add(Menus.item("Write my own…", () -> context.navigator().addHook("PreToolUse", "Bash|PowerShell")));
        return items;
    }

    Optional<FileEditor> editor() {
        return Optional.ofNullable(file.get())
                .map(open ->
                        editors.computeIfAbsent(open, key -> new FileEditor(studio, "Script " + key.getFileName())));
    }

    /** Line 0 leaves the caret where it was. False if the file is not one of the event's scripts. */
    boolean reveal(Path script, int line) {
        if (!scripts().contains(script) && !script.equals(file.get())) {
            return false;
        }
        file.set(script);
        Layouts.layOutWindowOf(this);
        FileEditor editor = editor().orElseThrow();
        if (line > 0) {
            editor.reveal(line);
        }
        editor.focus();
        return true;
    }

    private List<Path> scripts() {
        String event = bench.input.event().map(HookEvent::name).orElse("");
        return studio.snapshot().get().code().entrySet().stream()
                .filter(code -> code.getKey().firesOn().equals(event))
                .flatMap(code -> code.getValue().stream())
                .distinct()
                .toList();
    }

    private String name(Path script) {
        return studio.places().show(script) + (studio.drafts().has(script) ? " *" : "");
    }

    private void describe() {
        Path open = file.get();
        if (open == null) {
            return;
        }
        if (!studio.config().view().isFile(open) && !studio.drafts().has(open)) {
            file.set(null);
            return;
        }
        FileEditor editor = editor().orElseThrow();
        title.setText(name(open));
        editor.open(open);
        setCenter(editor);
        mark(open, editor);
    }

    private void mark(Path file, FileEditor editor) {
        Optional<Coverage.ScriptLines> lines = Optional.ofNullable(
                        cases.coverage.get().scripts().get(file))
                .filter(known ->
                        !studio.drafts().has(file) || studio.drafts().text(file).equals(Optional.of(known.text())));
        Optional<Set<Integer>> ran = lines.flatMap(
                known -> bench.savedCase().map(saved -> known.ran().get(saved.trial())));
        Set<Integer> unreached = lines.map(Coverage.ScriptLines::unreached).orElse(Set.of());
        editor.markLines(ran.orElse(Set.of()), unreached);
        String text = lines.isEmpty()
                ? "Lines are marked once cases have run this script under bash or Python."
                : ran.isEmpty() && bench.savedCase().isPresent()
                        ? "The selected case's lines are not known: it has not been traced."
                        : "› ran for the selected case     × no case reaches it";
        legend.setText(text);
    }
}
