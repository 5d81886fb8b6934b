package dev.hookstudio.ui.common.widgets;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Controls that pick one of several values. */
public final class Choices {
    private Choices() {}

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
        return Ui.named(box, name);
    }

    /** A choice that starts at a value, and reports each change. */
    public static <T> ComboBox<T> choice(
            String name, List<T> items, Function<T, String> title, @Nullable T value, Consumer<T> onChange) {
        ComboBox<T> box = choice(name, items, title);
        box.setValue(value);
        box.valueProperty().subscribe((old, now) -> onChange.accept(now));
        return box;
    }

    /** A row of joined buttons of which exactly one is on. */
    public static <T> HBox segments(ObjectProperty<T> value, List<T> options, Function<T, String> title) {
        var row = new HBox();
        for (int i = 0; i < options.size(); i++) {
            String shape = i == 0 ? Styles.LEFT_PILL : i == options.size() - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL;
            row.getChildren().add(Ui.styled(option(value, options.get(i), title.apply(options.get(i))), shape));
        }
        return Layouts.keepWidth(row);
    }

    /** One button for each constant of the value's enum. */
    public static <T extends Enum<T>> HBox segments(ObjectProperty<T> value, Function<T, String> title) {
        return segments(value, List.of(value.get().getDeclaringClass().getEnumConstants()), title);
    }

    /** A button that is on while a property has its value. */
    public static <T> ToggleButton option(ObjectProperty<T> value, T option, String title) {
        var button = new ToggleButton(title);
        Listeners.watch(value, now -> button.setSelected(option.equals(now)));
        button.setOnAction(event -> {
            value.set(option);
            button.setSelected(true);
        });
        return Layouts.keepWidth(Ui.named(button, title));
    }
}
