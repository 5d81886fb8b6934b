package dev.hookstudio.lint;

import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.model.PermissionRule;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A change that removes a finding. It is refused if the file has changed since it was checked.
 *
 * @param effect what it newly blocks or allows; empty if nothing
 * @param removes the permission rule whose removal is the whole change, so that many can go in one splice
 */
public record Fix(
        String title,
        String effect,
        Safety safety,
        Consumer<Drafts.UndoStep> change,
        @Nullable PermissionRule removes) {
    /** Whether it may be applied without a review. */
    public enum Safety {
        CERTAIN,
        /** The fix guesses what the author meant. */
        GUESSED,
        /** The file is not the user's: managed settings, or an installed plugin. */
        FOREIGN
    }

    public boolean certain() {
        return safety == Safety.CERTAIN;
    }

    public String described() {
        return (title + ". " + effect).strip();
    }
}
