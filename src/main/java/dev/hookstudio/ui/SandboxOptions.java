package dev.hookstudio.ui;

import dev.hookstudio.config.home.Preferences;
import dev.hookstudio.model.Grants;
import dev.hookstudio.model.Withheld;
import dev.hookstudio.sandbox.Runners;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** How the project's handlers run. Only grants are stored: the other options last until the project is closed. */
public final class SandboxOptions {
    private final Path project;
    private final Studio.Services services;
    private final ObjectProperty<Runners> runners;

    SandboxOptions(Path project, Studio.Services services) {
        this.project = project;
        this.services = services;
        this.runners = new SimpleObjectProperty<>(
                new Runners(services.sandbox(), services.preferences().grants(project), null));
    }

    /** Changes whenever any option does. */
    public ReadOnlyObjectProperty<Runners> current() {
        return runners;
    }

    public Runners runners() {
        return runners.get();
    }

    public Runners runners(@Nullable Path modelProgram) {
        return new Runners(runners().sandbox(), grants(), modelProgram, isWatched());
    }

    public Grants grants() {
        return runners().grants();
    }

    public boolean isUnsandboxed() {
        return runners().sandbox() == null;
    }

    public boolean isWatched() {
        return runners().watch();
    }

    public void grant(Grants granted) {
        change(stored -> granted, () -> {});
    }

    /** Adds one grant to the project. The action runs once it is stored. */
    public void grant(Withheld wanted, Runnable then) {
        change(stored -> stored.with(wanted), then);
    }

    public void setUnsandboxed(boolean consent) {
        set(new Runners(consent ? null : services.sandbox(), grants(), null, isWatched()));
    }

    public void setWatched(boolean watch) {
        set(new Runners(runners().sandbox(), grants(), null, watch));
    }

    private void change(UnaryOperator<Grants> change, Runnable then) {
        Preferences preferences = services.preferences();
        BackgroundJobs.Task<Grants> store = () -> {
            Grants changed = change.apply(preferences.grants(project));
            preferences.setGrants(project, changed);
            return changed;
        };
        services.work().start(store, changed -> {
            set(new Runners(runners().sandbox(), changed, null, isWatched()));
            then.run();
        });
    }

    private void set(Runners next) {
        if (!next.equals(runners())) {
            runners.set(next);
        }
    }
}
