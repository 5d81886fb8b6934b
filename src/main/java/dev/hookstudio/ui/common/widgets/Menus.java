package dev.hookstudio.ui.common.widgets;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;

/** Menus and their items. Texts are shown as they are: an underscore is not a mnemonic. */
public final class Menus {
    private Menus() {}

    public static MenuItem item(String text, Runnable action) {
        return item(text, true, action);
    }

    public static MenuItem item(String text, boolean enabled, Runnable action) {
        var item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setDisable(!enabled);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static <T> List<MenuItem> items(Stream<T> options, Function<T, String> title, Consumer<T> action) {
        return options.map(option -> item(title.apply(option), () -> action.accept(option)))
                .toList();
    }

    public static Menu submenu(String text, List<MenuItem> items) {
        return new Menu(text, null, items.toArray(MenuItem[]::new));
    }

    public static ContextMenu popup(List<MenuItem> items) {
        return new ContextMenu(items.toArray(MenuItem[]::new));
    }

    /** A submenu for each group, for options that would not fit on the screen. */
    public static <T> List<MenuItem> grouped(Stream<T> options, Function<T, String> group, Function<T, MenuItem> item) {
        Map<String, Menu> groups = new LinkedHashMap<>();
        options.forEach(option -> groups.computeIfAbsent(group.apply(option), title -> new Menu(title))
                .getItems()
                .add(item.apply(option)));
        return List.copyOf(groups.values());
    }

    /** A button whose items are made each time it opens. */
    public static MenuButton button(String text, Supplier<List<MenuItem>> items) {
        var menu = new MenuButton(text);
        menu.setMnemonicParsing(false);
        menu.setOnShowing(event -> menu.getItems().setAll(items.get()));
        return Layouts.keepWidth(Ui.named(menu, text));
    }
}
