package dev.hookstudio.ui.common.editor;

import static java.util.stream.Collectors.joining;

import dev.hookstudio.lint.Finding;
import dev.hookstudio.lint.Severity;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.EditorText;
import dev.hookstudio.text.Lines;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Menus;
import dev.hookstudio.ui.common.widgets.Tone;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.util.UndoUtils;
import org.jspecify.annotations.Nullable;

/** Edits one of the project's files through its draft, with findings in the gutter and the selected handler marked. */
public final class FileEditor extends CodeEditor {
    private final Studio studio;
    private final Label note = Ui.note("");
    private final FileEditorViewModel model;
    private Map<Integer, List<Finding>> findings = Map.of();

    private Set<Integer> ran = Set.of();
    private Set<Integer> unreached = Set.of();
    private boolean syncing;

    public FileEditor(Studio studio, String name) {
        super(name, Language.PLAIN);
        this.studio = studio;
        this.model = new FileEditorViewModel(studio);
        setBottom(Layouts.paneBar(note));
        // Forms and source share the drafts' undo history, so the editor's own is switched off.
        area.setUndoManager(UndoUtils.noOpUndoManager());
        area.multiPlainChanges().subscribe(this::typed);
        area.caretPositionProperty().subscribe((old, now) -> Platform.runLater(this::caretMoved));
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.SPACE && event.isControlDown()) {
                event.consume();
                complete();
            }
        });
        area.editableProperty().bind(model.editable());
        area.focusedProperty().subscribe((old, focused) -> model.focused(focused));
        model.text().subscribe((old, now) -> sync());
        studio.snapshot().subscribe((old, now) -> refresh());
        // Deferred, because the selection changes during a key event, when the editor cannot be restyled.
        studio.selection().handler().subscribe((old, now) -> Platform.runLater(this::mark));
    }

    public void open(Path opened) {
        if (!model.file().equals(Optional.of(opened))) {
            withoutSync(area::clear);
            model.open(opened, () -> {
                sync();
                refresh();
            });
        }
    }

    /** Brings a line into view, and puts the caret on it. */
    public void reveal(int line) {
        model.open(model.file().orElseThrow(), () -> {
            int paragraph = Math.max(0, Math.min(line, area.getParagraphs().size()) - 1);
            withoutSync(() -> area.moveTo(paragraph, 0));
            Platform.runLater(() -> scrollTo(paragraph));
            describe();
        });
    }

    /** Whether the node is part of a file's editor, whose undo is that of the drafts. */
    public static boolean holds(@Nullable Node node) {
        return node != null && (node instanceof FileEditor || holds(node.getParent()));
    }

    /** Marks the lines that ran, and those that nothing reaches. */
    public void markLines(Set<Integer> nowRan, Set<Integer> nowUnreached) {
        if (!nowRan.equals(ran) || !nowUnreached.equals(unreached)) {
            ran = nowRan;
            unreached = nowUnreached;
            Platform.runLater(this::refresh);
        }
    }

    public boolean isBeingEdited() {
        return area.isFocused();
    }

    public void focus() {
        Platform.runLater(area::requestFocus);
    }

    private void scrollTo(int paragraph) {
        Layouts.layOutWindowOf(this);
        area.showParagraphAtTop(
                Math.max(0, Math.min(paragraph, area.getParagraphs().size()) - 4));
    }

    private Label gutter(int paragraph) {
        Label number = lineNumber(paragraph);
        number.setText((ran.contains(paragraph + 1) ? "› " : unreached.contains(paragraph + 1) ? "× " : "")
                + number.getText());
        List<Finding> here = findings.getOrDefault(paragraph + 1, List.of());
        if (!here.isEmpty()) {
            Severity worst =
                    Collections.min(here.stream().map(Finding::severity).toList());
            number.setGraphic(Tone.of(worst).label(""));
            number.setTooltip(Ui.tooltip(here.stream().map(Finding::message).collect(joining("\n"))));
        }
        return number;
    }

    private void typed(List<PlainTextChange> changes) {
        if (syncing || model.file().isEmpty()) {
            return;
        }
        syncing = true;
        boolean taken = model.typed(changes.stream()
                .map(change -> new TextEdit(change.getPosition(), change.getRemovalEnd(), change.getInserted()))
                .toList());
        syncing = false;
        if (!taken) {
            Platform.runLater(this::sync);
        }
    }

    private void refresh() {
        Path file = model.file().orElse(null);
        findings = studio.snapshot().get().findings().stream()
                .filter(finding -> finding.file().equals(file))
                .collect(Collectors.groupingBy(Finding::line));
        area.setParagraphGraphicFactory(paragraph -> gutter(paragraph));
        mark();
        describe();
    }

    private void sync() {
        EditorText text = model.text().get();
        model.file().ifPresent(file -> setLanguage(Language.of(file, text.original())));
        if (!syncing) {
            withoutSync(() -> setText(text.shown()));
        }
    }

    private void mark() {
        Handler handler = studio.selection().handler().get();
        Path file = model.file().orElse(null);
        int first = 0;
        int last = 0;
        if (handler != null
                && handler.source().file().equals(file)
                && handler.span().end() > 0) {
            first = handler.line();
            last = new Lines(model.text().get().original()).line(handler.span().end());
        }
        for (int line = 1; line <= area.getParagraphs().size(); line++) {
            List<String> style = first <= line && line <= last
                    ? List.of("marked")
                    : ran.contains(line) ? List.of("ran") : unreached.contains(line) ? List.of("unreached") : List.of();
            if (!List.copyOf(area.getParagraph(line - 1).getParagraphStyle()).equals(style)) {
                area.setParagraphStyle(line - 1, style);
            }
        }
    }

    private void caretMoved() {
        describe();
        if (area.isFocused()) {
            int offset = model.text().get().offset(area.getCaretPosition());
            model.file()
                    .flatMap(studio.config()::file)
                    .ifPresent(hooks -> studio.selection()
                            .select(hooks.source(), handler -> handler.span().contains(offset)));
        }
    }

    private void describe() {
        Path file = model.file().orElse(null);
        if (file == null) {
            return;
        }
        Optional<Finding> worst = findings.getOrDefault(area.getCurrentParagraph() + 1, List.of()).stream()
                .min(Comparator.comparing(Finding::severity))
                .or(() -> findings.values().stream()
                        .flatMap(List::stream)
                        .filter(finding -> finding.severity() == Severity.ERROR)
                        .min(Comparator.comparingInt(Finding::line)));
        boolean hooks = studio.config().file(file).isPresent();
        String hint = model.editable().get() && studio.drafts().text(file).isEmpty()
                ? "There is no such file yet. Saving creates it."
                : hooks
                        ? "Ctrl+Space completes events and fields."
                        : "This text runs here, saved or not. Ctrl+Space completes the event's fields.";
        note.setText(worst.map(finding ->
                        "Line " + finding.line() + ":" + finding.column() + ". " + Words.brief(finding.message(), 220))
                .orElse(hint));
    }

    private void complete() {
        Path file = model.file().orElse(null);
        if (file == null || !area.isEditable()) {
            return;
        }
        Completions found = studio.config().file(file).isPresent()
                ? Completions.after(lineBeforeCaret())
                : Completions.inScript(lineBeforeCaret(), handlersOf(file));
        int caret = area.getCaretPosition();
        Consumer<String> take = word -> area.replaceText(caret - found.typed().length(), caret, word);
        if (found.words().size() == 1) {
            take.accept(found.words().get(0));
        } else {
            ContextMenu menu = Menus.popup(Menus.items(found.words().stream(), word -> word, take));
            area.getCaretBounds()
                    .ifPresent(bounds -> menu.show(getScene().getWindow(), bounds.getMinX(), bounds.getMaxY()));
        }
    }

    /** If no handler is known to use the script, any of them might. */
    private List<Handler> handlersOf(Path script) {
        List<Handler> callers = studio.snapshot().get().usersOf(script);
        return callers.isEmpty() ? studio.config().handlers() : callers;
    }

    private void withoutSync(Runnable change) {
        boolean was = syncing;
        syncing = true;
        change.run();
        syncing = was;
    }
}
