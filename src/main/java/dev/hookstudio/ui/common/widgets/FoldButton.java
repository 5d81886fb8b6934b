package dev.hookstudio.ui.common.widgets;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Opens and closes a part that is seldom needed. Its owner shows that part while the property is on. */
public final class FoldButton extends Button {
    public FoldButton(String title, BooleanProperty open) {
        super(title);
        setOnAction(event -> open.set(!open.get()));
        Listeners.watch(open, now -> setGraphic(new FontIcon(now ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT)));
        Ui.named(Ui.styled(this, Styles.FLAT), title);
    }
}
