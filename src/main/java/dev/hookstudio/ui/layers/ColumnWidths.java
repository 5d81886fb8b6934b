package dev.hookstudio.ui.layers;

import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.layers.parts.LayerColumn;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.layout.ColumnConstraints;

/** Shares out the matrix's width. Most projects use one or two layers, whose cards get the room that the others spare. */
final class ColumnWidths {
    private static final double EVEN_PERCENT = 100.0 / (LayerColumn.values().length + 1);
    private static final double UNUSED_PERCENT = 12.6;

    private ColumnWidths() {}

    /** The column of events, and then one for each layer. */
    static List<ColumnConstraints> of(Snapshot snapshot) {
        Set<LayerColumn> used = Stream.concat(snapshot.config().handlers().stream(), snapshot.parkedHandlers().stream())
                .map(handler -> LayerColumn.of(handler.source()))
                .collect(Collectors.toSet());
        double spared = (LayerColumn.values().length - used.size()) * (EVEN_PERCENT - UNUSED_PERCENT);
        Stream<Double> layers = Stream.of(LayerColumn.values())
                .map(layer -> used.contains(layer)
                        ? EVEN_PERCENT + spared / used.size()
                        : used.isEmpty() ? EVEN_PERCENT : UNUSED_PERCENT);
        return Stream.concat(Stream.of(EVEN_PERCENT), layers)
                .map(ColumnWidths::percent)
                .toList();
    }

    private static ColumnConstraints percent(double width) {
        var column = new ColumnConstraints();
        column.setPercentWidth(width);
        return column;
    }
}
