package dev.hookstudio.ui.common.widgets;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.hookstudio.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Short ways to make the widgets that every screen uses, on an 8 px grid and with accessible names. */
public final class Ui {
    public static final int GAP = 8;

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
        watch(label.textProperty(), text -> show(label, !text.isEmpty()));
        return label;
    }

    public static Button button(String text, Runnable action, String... classes) {
        var button = new Button(text);
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return keepWidth(named(styled(button, classes), text));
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

    public static <T> ComboBox<T> choice(String name, List<T> items, Function<T, String> title) {
        var box = new ComboBox<>(FXCollections.observableArrayList(items));
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : title.apply(item);
            }

            @Override
            public @Nullable T fromString(String text) {
                return null;
            }
        });
        box.setVisibleRowCount(14);
        box.getSelectionModel().selectFirst();
        return named(box, name);
    }

    /** A choice that starts at a value, and reports each change. */
    public static <T> ComboBox<T> choice(
            String name, List<T> items, Function<T, String> title, @Nullable T value, Consumer<T> onChange) {
        ComboBox<T> box = choice(name, items, title);
        box.setValue(value);
        box.valueProperty().subscribe((old, now) -> onChange.accept(now));
        return box;
    }

    /** An enum constant as a caption: {@code MATRIX} gives "Matrix". */
    public static String title(Enum<?> constant) {
        return Words.capital(Words.id(constant));
    }

    /** A row of joined buttons of which exactly one is on. */
    public static <T> HBox segments(ObjectProperty<T> value, List<T> options, Function<T, String> title) {
        var row = new HBox();
        for (int i = 0; i < options.size(); i++) {
            String shape = i == 0 ? Styles.LEFT_PILL : i == options.size() - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL;
            row.getChildren().add(styled(option(value, options.get(i), title.apply(options.get(i))), shape));
        }
        return keepWidth(row);
    }

    /** One button for each constant of the value's enum. */
    public static <T extends Enum<T>> HBox segments(ObjectProperty<T> value, Function<T, String> title) {
        return segments(value, List.of(value.get().getDeclaringClass().getEnumConstants()), title);
    }

    /** A button that is on while a property has its value. */
    public static <T> ToggleButton option(ObjectProperty<T> value, T option, String title) {
        var button = new ToggleButton(title);
        watch(value, now -> button.setSelected(option.equals(now)));
        button.setOnAction(event -> {
            value.set(option);
            button.setSelected(true);
        });
        return keepWidth(named(button, title));
    }

    public static HBox row(Node... children) {
        var row = new HBox(GAP, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** A toolbar. */
    public static HBox bar(Node... children) {
        return styled(row(children), "bar");
    }

    /** A thin strip above or below a pane. */
    public static HBox paneBar(Node... children) {
        return styled(row(children), "pane-bar");
    }

    public static VBox column(Node... children) {
        return new VBox(GAP, children);
    }

    public static Region spacer() {
        return grow(new Region());
    }

    public static <T extends Node> T grow(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        GridPane.setHgrow(node, Priority.ALWAYS);
        return node;
    }

    /** Keeps a control from being squeezed. */
    public static <T extends Region> T keepWidth(T region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    /** For a control whose label changes. A label that is too long ends in an ellipsis. */
    public static <T extends Region> T fixWidth(T region, double width) {
        region.setPrefWidth(width);
        region.setMinWidth(width / 2);
        return region;
    }

    public static ScrollPane scroll(Node content) {
        var scroll = new ScrollPane(content);
        scroll.setFitToWidth(true);
        return scroll;
    }

    /** Keeps the content still when the pane is resized. JavaFX stores the scroll position as a fraction, so it would slide. */
    public static ScrollPane keepScrollPosition(ScrollPane scroll) {
        scroll.viewportBoundsProperty().subscribe((old, now) -> {
            double height = scroll.getContent().getLayoutBounds().getHeight();
            if (old.getHeight() != now.getHeight() && height > now.getHeight()) {
                scroll.setVvalue(Math.min(
                        1, scroll.getVvalue() * Math.max(0, height - old.getHeight()) / (height - now.getHeight())));
            }
        });
        return scroll;
    }

    public static SplitPane split(Orientation orientation, double position, Node first, Node second) {
        var split = new SplitPane(first, second);
        split.setOrientation(orientation);
        split.setDividerPositions(position);
        return split;
    }

    /** Labels in one column, and their controls in the other. */
    public static GridPane form() {
        var grid = new GridPane(GAP, GAP / 2.0);
        var labels = new ColumnConstraints();
        labels.setMinWidth(Region.USE_PREF_SIZE);
        var controls = new ColumnConstraints(0, 100, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true);
        grid.getColumnConstraints().addAll(labels, controls);
        return grid;
    }

    public static void addRow(GridPane form, String name, Node control) {
        Label label = label(name, "muted");
        label.setLabelFor(control);
        form.addRow(form.getRowCount(), label, control);
    }

    public static void alignTop(GridPane form) {
        form.getChildren().forEach(cell -> GridPane.setValignment(cell, VPos.TOP));
    }

    /** Says what belongs in an empty pane, and offers the next step. */
    public static VBox empty(String title, String explanation, Node... actions) {
        Label text = text(explanation, "muted");
        text.setTextAlignment(TextAlignment.CENTER);
        text.setAlignment(Pos.CENTER);
        text.setMaxWidth(460);
        HBox buttons = row(actions);
        buttons.setAlignment(Pos.CENTER);
        VBox box = styled(column(text(title, "strong"), text, buttons), "padded");
        box.setAlignment(Pos.CENTER);
        return box;
    }

    /** Forces a layout pass, because a node that was just added has no size and cannot be scrolled to. */
    public static void layOutWindowOf(Node node) {
        if (node.getScene() != null) {
            node.getScene().getRoot().applyCss();
            node.getScene().getRoot().layout();
        }
    }

    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Calls back now, and at each change. */
    public static <T extends @Nullable Object> void watch(ObservableValue<T> value, Consumer<T> action) {
        value.subscribe((old, now) -> action.accept(now));
        action.accept(value.getValue());
    }

    /** Calls back now, and whenever any of the values changes. */
    public static void watch(List<ObservableValue<?>> values, Runnable action) {
        onChange(values, action);
        action.run();
    }

    public static void onChange(List<ObservableValue<?>> values, Runnable action) {
        values.forEach(value -> value.subscribe((old, now) -> action.run()));
    }

    /** The name is that of a resource beside the class. */
    public static String resource(Class<?> owner, String name) {
        return requireNonNull(owner.getResource(name)).toExternalForm();
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }
}
