package dev.hookstudio.lint;

import dev.hookstudio.config.draft.Drafts;
import java.util.function.Consumer;

/**
 * A change that removes a finding. It is refused if the file has changed since it was checked.
 *
 * @param effect what it newly blocks or allows; empty if nothing
 */
public record Fix(String title, String effect, Safety safety, Consumer<Drafts.UndoStep> change) {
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
