package dev.hookstudio.config.draft;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/**
 * Changes that other programs made to the files that are being edited.
 *
 * @param merged files whose drafts took in a change
 * @param conflicts drafts that overlap with a change
 * @param held a file that keeps its text for now, because the change would disturb the user's typing
 */
public record OutsideChanges(List<Path> merged, List<Draft> conflicts, List<Draft> held) {
    public static final OutsideChanges NONE = new OutsideChanges(List.of(), List.of(), List.of());

    /** The file that is being typed in, and a test of whether a new text would change the focused field. */
    public record Hold(Path file, Predicate<String> isDisturbedBy) {}
}
