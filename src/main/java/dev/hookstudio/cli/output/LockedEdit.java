package dev.hookstudio.cli.output;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.home.StudioHome;
import dev.hookstudio.config.home.WriteLock;
import dev.hookstudio.model.Places;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads and saves under one lock, so that concurrent commands do not overwrite each other's edits. */
public final class LockedEdit {
    private LockedEdit() {}

    /** Saves the drafts that the edit makes, and returns its result. */
    public static <T> T save(Places places, StudioHome home, Function<Drafts, T> edit) {
        return WriteLock.SAVES.holding(home, () -> {
            var drafts = new Drafts(places, home);
            T result = edit.apply(drafts);
            drafts.saveAll();
            return result;
        });
    }

    /** Saves one step, and returns whether it changed anything. */
    public static boolean saveStep(Places places, StudioHome home, Consumer<Drafts.UndoStep> change) {
        return save(places, home, drafts -> {
            drafts.change(change);
            return !drafts.all().isEmpty();
        });
    }
}
