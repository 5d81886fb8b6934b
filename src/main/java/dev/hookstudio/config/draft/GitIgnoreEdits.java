package dev.hookstudio.config.draft;

import dev.hookstudio.text.Lines;
import java.nio.file.Path;

/** Keeps personal files out of git, by a .gitignore in their own folder. */
public final class GitIgnoreEdits {
    private GitIgnoreEdits() {}

    public static void add(Drafts.UndoStep step, Path folder, String pattern) {
        Path file = folder.resolve(".gitignore");
        String text = step.text(file).orElse("");
        if (text.lines().noneMatch(pattern::equals)) {
            String ending = Lines.ending(text);
            step.write(file, text + (text.isEmpty() || text.endsWith("\n") ? "" : ending) + pattern + ending);
        }
    }
}
