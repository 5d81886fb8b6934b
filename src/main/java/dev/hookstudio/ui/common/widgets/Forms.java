package dev.hookstudio.ui.common.widgets;

import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** Grids of labelled controls. */
public final class Forms {
    private Forms() {}

    /** Labels in one column, and their controls in the other. */
    public static GridPane form() {
        var grid = new GridPane(Layouts.GAP, Layouts.GAP / 2.0);
        var labels = new ColumnConstraints();
        labels.setMinWidth(Region.USE_PREF_SIZE);
        var controls = new ColumnConstraints(0, 100, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true);
        grid.getColumnConstraints().addAll(labels, controls);
        return grid;
    }

    public static void addRow(GridPane form, String name, Node control) {
        Label label = Ui.label(name, "muted");
        label.setLabelFor(control);
        form.addRow(form.getRowCount(), label, control);
    }

    public static void alignTop(GridPane form) {
        form.getChildren().forEach(cell -> GridPane.setValignment(cell, VPos.TOP));
    }
}
