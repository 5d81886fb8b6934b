package dev.hookstudio.ui.common;

import atlantafx.base.theme.Styles;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Source;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Studio;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;

/** Begins a script together with its handler. */
public final class NewScriptDialog {
    private NewScriptDialog() {}

    /** Hands over the script once it is a draft. */
    public static void show(Context context, Consumer<Path> opened) {
        Studio studio = context.studio();
        ComboBox<Source> target = Audiences.choice(
                studio, Source.settings(Layer.PROJECT, studio.places().settings(Layer.PROJECT)));
        var form = new NewScriptForm(studio, target, "", "");
        form.setPrefHeight(460);

        Button create = context.dialogs().action("Create as a draft", () -> form.create(opened), Styles.ACCENT);
        create.disableProperty().bind(form.ready().not());
        create.setDefaultButton(true);
        context.sheet("New script", 820).add(form, Audiences.row(target)).show(create);
    }
}
