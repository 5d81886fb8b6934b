package dev.hookstudio.ui.common.widgets;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hookstudio.text.Words;
import java.util.Locale;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Short ways to make labels, buttons and fields, with accessible names. */
public final class Ui {
    private Ui() {}

    public static <T extends Node> T styled(T node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    /** Gives a control its accessible name, and an id made from that. */
    public static <T extends Node> T named(T node, String name) {
        node.setAccessibleText(name);
        node.setId(name.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-").replaceAll("^-|-$", ""));
        return node;
    }

    public static Label label(String text, String... classes) {
        return styled(new Label(text), classes);
    }

    /** Text that wraps instead of being clipped. */
    public static Label text(String text, String... classes) {
        Label label = label(text, classes);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** Wrapping text that follows a property. */
    public static Label text(ObservableValue<String> text, String... classes) {
        Label label = text("", classes);
        label.textProperty().bind(text);
        return label;
    }

    public static Label muted(String text) {
        return label(text, "muted");
    }

    /** Muted text that wraps. */
    public static Label note(String text) {
        return text(text, "muted");
    }

    /** Takes a label out of the layout while it has no text. */
    public static Label hiddenIfEmpty(Label label) {
        Listeners.watch(label.textProperty(), text -> Layouts.show(label, !text.isEmpty()));
        return label;
    }

    public static Button button(String text, Runnable action, String... classes) {
        var button = new Button(text);
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return Layouts.keepWidth(named(styled(button, classes), text));
    }

    public static Button button(String text, Feather icon, Runnable action, String... classes) {
        Button button = button(text, action, classes);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    public static Button iconButton(String name, Feather icon, Runnable action) {
        Button button = button(name, icon, action, Styles.FLAT);
        button.setText("");
        button.setTooltip(new Tooltip(name));
        return button;
    }

    public static Hyperlink link(String text, Runnable action) {
        var link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(event -> action.run());
        return link;
    }

    /** A link without padding, so that it lines up with the text around it. */
    public static Hyperlink inlineLink(String text, Runnable action) {
        Hyperlink link = link(text, action);
        link.setPadding(Insets.EMPTY);
        return link;
    }

    public static Tooltip tooltip(String text) {
        var tooltip = new Tooltip(Words.printable(text));
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(520);
        return tooltip;
    }

    public static <T extends Control> T withTooltip(T control, String text) {
        control.setTooltip(tooltip(text));
        return control;
    }

    public static CheckBox checkBox(String name, String text, boolean selected) {
        var box = new CheckBox(text);
        box.setSelected(selected);
        return named(box, name);
    }

    public static TextField field(String name, String prompt) {
        var field = new TextField();
        field.setPromptText(prompt);
        return named(field, name);
    }

    /** An enum constant as a caption: {@code MATRIX} gives "Matrix". */
    public static String title(Enum<?> constant) {
        return Words.capital(Words.id(constant));
    }

    /** The name is that of a resource beside the class. */
    public static String resource(Class<?> owner, String name) {
        return requireNonNull(owner.getResource(name)).toExternalForm();
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
