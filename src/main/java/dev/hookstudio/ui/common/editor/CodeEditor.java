package dev.hookstudio.ui.common.editor;

import atlantafx.base.theme.Styles;
import dev.hookstudio.text.TextEdit;
import dev.hookstudio.ui.common.widgets.Layouts;
import dev.hookstudio.ui.common.widgets.Timers;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.Collection;
import java.util.concurrent.ForkJoinPool;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.animation.Animation;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.event.Event;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpans;
import org.kordamp.ikonli.feather.Feather;

/** An editable text with colours, line numbers and a find bar. */
public class CodeEditor extends BorderPane {
    private static final KeyCombination NEW_LINE = new KeyCodeCombination(KeyCode.ENTER);

    protected final CodeArea area = new CodeArea();

    private final TextField query = Ui.field("Find", "Find");
    private final Animation pause = Timers.after(60, this::highlight);
    private Language language;

    public CodeEditor(String name, Language language) {
        this.language = language;
        setCenter(new VirtualizedScrollPane<>(Ui.named(area, name)));
        setMinSize(0, 0);
        area.setParagraphGraphicFactory(CodeEditor::lineNumber);
        area.textProperty().subscribe((old, now) -> pause.playFromStart());

        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            // Tab indents, so the keyboard needs another way out.
            if (event.getCode() == KeyCode.TAB && (event.isControlDown() || event.isShiftDown())) {
                event.consume();
                Event.fireEvent(this, event.copyFor(this, this));
            } else if (NEW_LINE.match(event) && area.isEditable()) {
                event.consume();
                breakLineAndIndent();
            }
        });
        query.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                closeFind();
            }
        });
        query.setOnAction(event -> findNext());
        query.textProperty()
                .subscribe((old, now) -> findFrom(area.getSelection().getStart()));
    }

    public ObservableValue<String> text() {
        return area.textProperty();
    }

    /** Changes only what differs, so that the caret and the scroll position stay. */
    public void setText(String text) {
        if (!text.equals(area.getText())) {
            boolean first = area.getLength() == 0;
            TextEdit edit = TextEdit.between(area.getText(), text);
            int caret = area.getCaretPosition();
            area.replaceText(edit.start(), edit.end(), edit.replacement());
            // If the editor has the focus, this is an undo or redo, so the caret moves to the change.
            if (area.isFocused()) {
                area.requestFollowCaret();
            } else {
                int growth = edit.replacement().length() - (edit.end() - edit.start());
                area.moveTo(caret <= edit.start() ? caret : Math.max(edit.end(), caret) + growth);
            }
            if (first) {
                area.moveTo(0);
                area.showParagraphAtTop(0);
            }
        }
    }

    public void find() {
        setTop(Layouts.bar(
                Layouts.grow(query),
                Ui.iconButton("Next match", Feather.ARROW_DOWN, this::findNext),
                Ui.iconButton("Close find", Feather.X, this::closeFind)));
        query.requestFocus();
    }

    protected void setLanguage(Language now) {
        language = now;
    }

    protected static Label lineNumber(int paragraph) {
        Label number = Ui.label(String.valueOf(paragraph + 1), "gutter", "mono");
        number.setAlignment(Pos.TOP_RIGHT);
        number.setPrefWidth(52);
        return number;
    }

    protected String lineBeforeCaret() {
        return area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
    }

    private void breakLineAndIndent() {
        String before = lineBeforeCaret();
        area.replaceSelection("\n"
                + before.substring(0, before.length() - before.stripLeading().length()));
        area.requestFollowCaret();
    }

    private void closeFind() {
        setTop(null);
        area.requestFocus();
    }

    private void findNext() {
        findFrom(area.getSelection().getEnd());
    }

    private void findFrom(int offset) {
        Matcher found = Pattern.compile(query.getText(), Pattern.LITERAL | Pattern.CASE_INSENSITIVE)
                .matcher(area.getText());
        boolean any = found.find(offset) || found.find(0);
        query.pseudoClassStateChanged(Styles.STATE_DANGER, !any);
        if (any) {
            area.selectRange(found.start(), found.end());
            area.requestFollowCaret();
        }
    }

    private void highlight() {
        String text = area.getText();
        Language now = language;
        ForkJoinPool.commonPool().execute(() -> {
            StyleSpans<Collection<String>> styles = now.styles(text);
            Platform.runLater(() -> {
                if (text.equals(area.getText())) {
                    area.setStyleSpans(0, styles);
                }
            });
        });
    }
}
