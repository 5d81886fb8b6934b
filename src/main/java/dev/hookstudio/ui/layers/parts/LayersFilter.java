package dev.hookstudio.ui.layers.parts;

import java.util.Locale;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The filter of the Layers screen, which applies to handlers and to permission rules. */
public final class LayersFilter {
    public final StringProperty text = new SimpleStringProperty("");
    public final BooleanProperty showUnused = new SimpleBooleanProperty();

    public boolean matches(String... words) {
        String wanted = text.get().strip().toLowerCase(Locale.ROOT);
        return String.join(" ", words).toLowerCase(Locale.ROOT).contains(wanted);
    }
}
