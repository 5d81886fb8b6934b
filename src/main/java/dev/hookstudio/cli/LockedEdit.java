package dev.hookstudio.cli;

import dev.hookstudio.config.Drafts;
import dev.hookstudio.config.StudioHome;
import dev.hookstudio.config.WriteLock;
import dev.hookstudio.model.Places;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads and saves under one lock, so that concurrent commands do not overwrite each other's edits. */
final class LockedEdit {
    private LockedEdit() {}

    /** Saves the drafts that the edit makes, and returns its result. */
    static <T> T save(Places places, StudioHome home, Function<Drafts, T> edit) {
        return WriteLock.SAVES.holding(home, () -> {
            var drafts = new Drafts(places, home);
            T result = edit.apply(drafts);
            drafts.saveAll();
            return result;
        });
    }

    /** Saves one step, and returns whether it changed anything. */
    static boolean saveStep(Places places, StudioHome home, Consumer<Drafts.UndoStep> change) {
        return save(places, home, drafts -> {
            drafts.change(change);
            return !drafts.all().isEmpty();
        });
    }
}
