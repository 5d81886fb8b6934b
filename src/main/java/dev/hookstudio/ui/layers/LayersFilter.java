package dev.hookstudio.ui.layers;

import java.util.Locale;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The filter of the Layers screen, which applies to handlers and to permission rules. */
final class LayersFilter {
    final StringProperty text = new SimpleStringProperty("");
    final BooleanProperty showUnused = new SimpleBooleanProperty();

    boolean matches(String... words) {
        String wanted = text.get().strip().toLowerCase(Locale.ROOT);
        return String.join(" ", words).toLowerCase(Locale.ROOT).contains(wanted);
    }
}
