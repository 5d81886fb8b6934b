package dev.hookstudio.ui.common.widgets;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** Dense tables and lists whose cells are made by a function. */
public final class Tables {
    private Tables() {}

    public static <T> TableView<T> table(String name) {
        var table = new TableView<T>();
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        return Ui.named(Ui.styled(table, Styles.DENSE), name);
    }

    public static <T> void text(TableView<T> table, String title, double width, Function<T, String> text) {
        column(table, title, width, row -> {
            Label label = Ui.label(text.apply(row));
            return label.getText().length() > 20 ? Ui.withTooltip(label, label.getText()) : label;
        });
    }

    public static <T> TableColumn<T, T> column(TableView<T> table, String title, double width, Function<T, Node> cell) {
        var column = new TableColumn<T, T>(title);
        column.setCellValueFactory(features -> new ReadOnlyObjectWrapper<>(features.getValue()));
        column.setCellFactory(ignored -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setGraphic(empty || item == null ? null : cell.apply(item));
            }
        });
        column.setPrefWidth(width);
        column.setSortable(false);
        table.getColumns().add(column);
        return column;
    }

    /** Changes only the items that differ, so that a control keeps its selection and its scroll position. */
    public static <T> void update(ObservableList<T> items, List<T> next) {
        int most = Math.min(items.size(), next.size());
        int tail = 0;
        while (tail < most && items.get(items.size() - 1 - tail).equals(next.get(next.size() - 1 - tail))) {
            tail++;
        }
        int common = most - tail;
        for (int i = 0; i < common; i++) {
            if (!items.get(i).equals(next.get(i))) {
                items.set(i, next.get(i));
            }
        }
        if (items.size() > next.size()) {
            items.remove(common, items.size() - tail);
        } else {
            items.addAll(common, next.subList(common, next.size() - tail));
        }
    }

    /** A list whose cells are as wide as it is, so that their text wraps or ends in dots. */
    public static <T> ListView<T> list(String name, Function<T, Node> cell) {
        var list = new ListView<T>();
        list.setCellFactory(ignored -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setPrefWidth(0);
                setGraphic(empty || item == null ? null : cell.apply(item));
            }
        });
        return Ui.named(Ui.styled(list, Styles.DENSE), name);
    }
}
