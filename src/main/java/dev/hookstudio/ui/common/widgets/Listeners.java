package dev.hookstudio.ui.common.widgets;

import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Calls back when observable values change. */
public final class Listeners {
    private Listeners() {}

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
}
