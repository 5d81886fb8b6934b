package dev.hookstudio.ui.common.editor;

import dev.hookstudio.text.TextEdit;
import dev.hookstudio.text.Words;
import dev.hookstudio.ui.common.widgets.Ui;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Shows read-only text. Very long text is cut, and control characters are made printable. */
public final class TextViewer extends StackPane {
    private static final int MAX_CHARS = 60_000;
    private static final Pattern ESCAPE = Pattern.compile("\\e\\[([\\d;?]*+)([A-Za-z])");

    private final CodeArea area = new CodeArea();
    private final Label placeholder = Ui.text("", "muted", "padded");
    private String shown = "";

    public TextViewer(String name) {
        area.setEditable(false);
        area.setWrapText(true);
        area.setPadding(new Insets(4, 0, 0, 0));

        getChildren().addAll(new VirtualizedScrollPane<>(Ui.named(area, name)), placeholder);
        placeholder.setMouseTransparent(true);
    }

    /** A viewer with a border, for a dialog. */
    public static TextViewer framed(String name, double height) {
        var viewer = new TextViewer(name);
        viewer.setPrefHeight(height);
        return Ui.styled(viewer, "framed");
    }

    /** Sets the message that is shown instead of an empty text. */
    public TextViewer whenEmpty(String text) {
        placeholder.setText(text);
        return this;
    }

    public TextViewer show(String text, Language language) {
        String safe = Words.printable(bounded(text));
        if (replace(safe, safe, false)) {
            area.setStyleSpans(0, language.styles(safe));
        }
        return this;
    }

    /** Shows a program's output with its ANSI colours. Continued output keeps the selection and the scroll position. */
    public void showOutput(String output, boolean continued) {
        String text = bounded(output);
        var plain = new StringBuilder();
        var spans = new StyleSpansBuilder<Collection<String>>();
        Map<String, String> style = new TreeMap<>();
        Matcher escape = ESCAPE.matcher(text);
        for (int done = 0; done <= text.length(); ) {
            boolean found = escape.find();
            String part = Words.printable(text.substring(done, found ? escape.start() : text.length()));
            plain.append(part);
            spans.add(List.copyOf(style.values()), part.length());
            if (found && escape.group(2).equals("m")) {
                restyle(style, escape.group(1));
            }
            done = found ? escape.end() : text.length() + 1;
        }
        if (replace(text, plain.toString(), continued)) {
            area.setStyleSpans(0, spans.create());
        }
    }

    private static void restyle(Map<String, String> style, String codes) {
        for (String code : codes.replaceAll("[34]8;(5;\\d+|2(;\\d+){3})", "39").split(";", -1)) {
            if (code.matches("0*")) {
                style.clear();
            } else if (code.matches("0?1")) {
                style.put("weight", "ansi-bold");
            } else if (code.equals("22")) {
                style.remove("weight");
            } else if (code.matches("[39]\\d")) {
                style.put("colour", "ansi-" + code.charAt(1));
            }
        }
    }

    private boolean replace(String identity, String text, boolean continued) {
        placeholder.setVisible(text.isEmpty());
        if (identity.equals(shown)) {
            return false;
        }
        shown = identity;
        if (continued && area.getLength() > 0) {
            int anchor = Math.min(area.getAnchor(), text.length());
            int caret = Math.min(area.getCaretPosition(), text.length());
            TextEdit edit = TextEdit.between(area.getText(), text);
            area.replaceText(edit.start(), edit.end(), edit.replacement());
            area.selectRange(anchor, caret);
        } else {
            area.replaceText(text);
            area.moveTo(0);
            area.showParagraphAtTop(0);
        }
        area.getUndoManager().forgetHistory();
        return true;
    }

    /** Cuts long text and breaks long lines, which would take seconds to lay out. */
    private static String bounded(String text) {
        String head = text.length() <= MAX_CHARS
                ? text
                : text.substring(0, MAX_CHARS) + "\n… and " + Words.count(text.length() - MAX_CHARS, "more character");
        return head.replaceAll("(?m)(?:^|\\G)[^\\n]{2000}+(?=[^\\n])", "$0\n");
    }
}
