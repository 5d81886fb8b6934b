package dev.hookstudio.lint;

import dev.hookstudio.config.Drafts;
import java.util.function.Consumer;

/**
 * A remedy for a finding. Its change is refused once the finding's file has other text.
 *
 * @param effect what it newly blocks or allows; empty if nothing
 * @param certain whether it is safe to apply unseen
 */
public record Fix(String title, String effect, boolean certain, Consumer<Drafts.Step> change) {
    public String described() {
        return (title + ". " + effect).strip();
    }
}
