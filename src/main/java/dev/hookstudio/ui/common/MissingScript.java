package dev.hookstudio.ui.common;

import atlantafx.base.theme.Styles;
import dev.hookstudio.lint.Finding;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.Handler;
import dev.hookstudio.templates.Starter;
import dev.hookstudio.templates.StarterLanguage;
import dev.hookstudio.ui.Context;
import dev.hookstudio.ui.Snapshot;
import dev.hookstudio.ui.Studio;
import dev.hookstudio.ui.common.widgets.Ui;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Button;

/** A missing script that a handler calls, and that the studio can create from a starter. */
public record MissingScript(Path file, Starter starter) {
    static Optional<MissingScript> of(Finding finding, Snapshot now) {
        Handler handler = finding.handler();
        if (handler == null || !finding.id().equals("script-missing")) {
            return Optional.empty();
        }
        return Catalogue.find(handler.firesOn())
                .flatMap(spec -> now.factsOf(handler).started().stream()
                        .flatMap(script -> Stream.ofNullable(script.file())
                                .filter(file -> !now.scripts().contains(file))
                                .flatMap(file -> StarterLanguage.of(file, script.interpreter()).stream()
                                        .map(language -> new MissingScript(
                                                file, new Starter(language, spec, handler.matcher())))))
                        .findFirst());
    }

    /** A button that drafts and opens the script, if the finding is about a missing script. */
    public static Optional<Button> offer(Context context, Finding finding) {
        Studio studio = context.studio();
        return of(finding, studio.snapshot().get()).map(missing -> {
            Runnable open = () -> context.navigator().openSource(missing.file, 1);
            Button create = Ui.button("Create the script", () -> missing.create(studio, open), Styles.SMALL);
            String language = missing.starter.language().title();
            return Ui.withTooltip(create, "Drafts " + studio.places().show(missing.file) + " in " + language + ".");
        });
    }

    void create(Studio studio, Runnable then) {
        studio.editInBackground(step -> starter.write(step, file, studio.places()), () -> studio.whenFresh(then));
    }
}
