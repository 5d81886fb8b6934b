package dev.hookstudio.ui.layers.add;

import atlantafx.base.theme.Styles;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Protection;
import dev.hookstudio.model.Source;
import dev.hookstudio.protect.ProtectionScript;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Screen;
import dev.hookstudio.ui.common.widgets.Choices;
import dev.hookstudio.ui.common.widgets.Listeners;
import java.util.List;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.layout.BorderPane;

/** Adds a hook: a protection, a ready-made one, or one's own. */
public record AddHookDialog(Context context) {
    private enum StartingPoint {
        PROTECT("Protect"),
        READY_MADE("Ready-made hooks"),
        OWN("Write my own");

        final String title;

        StartingPoint(String title) {
            this.title = title;
        }
    }

    /** Opens on Protect, unless the event or the matcher asks for something else. Both may be empty. */
    public void show(String event, String matcher, Source preferred) {
        boolean guard = event.isEmpty() || (event.equals(ProtectionScript.EVENT) && matcher.isEmpty());
        show(
                guard && ProtectViewModel.AUDIENCES.contains(preferred.layer())
                        ? StartingPoint.PROTECT
                        : StartingPoint.OWN,
                new ProtectViewModel(context.studio(), preferred.layer()),
                event,
                matcher,
                preferred);
    }

    /** Opens on Protect, filled in. */
    public void show(Protection suggested) {
        var model = new ProtectViewModel(context.studio(), Layer.PROJECT);
        model.fill(suggested);
        show(
                StartingPoint.PROTECT,
                model,
                "",
                "",
                Source.settings(Layer.PROJECT, context.places().settings(Layer.PROJECT)));
    }

    private void show(StartingPoint first, ProtectViewModel model, String event, String matcher, Source preferred) {
        var start = new SimpleObjectProperty<>(first);
        var protect = new ProtectPage(model);
        var readyMade = new TemplatePage(context.studio(), event, preferred);
        var own = new OwnHookPage(context, event, matcher, preferred);
        ObservableValue<AddHookPage> page = start.map(now -> switch (now) {
            case PROTECT -> protect;
            case READY_MADE -> readyMade;
            case OWN -> own;
        });
        var body = new BorderPane();
        body.setPrefHeight(500);
        body.centerProperty().bind(page.map(AddHookPage::view));
        Runnable draft = () -> {
            page.getValue().add();
            context.navigator().show(Screen.Id.LAYERS);
        };
        Button add = context.dialogs().action("Add as a draft", draft, Styles.ACCENT);
        add.setDefaultButton(true);
        add.disableProperty().bind(page.flatMap(AddHookPage::ready).map(ready -> !ready));
        Listeners.watch(
                List.of(start, model.edited),
                () -> add.setText(
                        start.get() == StartingPoint.PROTECT && model.edited.get() != null
                                ? "Change as a draft"
                                : "Add as a draft"));
        add.setPrefWidth(160);
        context.dialog("Add a hook", 980)
                .add(Choices.segments(start, one -> one.title), body)
                .show(add);
    }
}
