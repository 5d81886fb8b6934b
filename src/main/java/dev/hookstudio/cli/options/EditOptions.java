package dev.hookstudio.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.hookstudio.cli.output.LockedEdit;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Document;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Option;

/** The options of {@code add} and {@code remove}. They save in the same way as the window. */
public final class EditOptions extends HomeOption {
    @Option(
            names = "--file",
            required = true,
            paramLabel = "FILE",
            description = "A settings file, a plugin's hooks file, or an agent's or skill's Markdown.")
    public Path file;

    @Option(names = "--event", required = true, paramLabel = "EVENT", description = "The event, such as PreToolUse.")
    public String event;

    /** Returns whether the file changed. */
    public boolean save(UnaryOperator<Document> change) {
        Path target = file.toAbsolutePath();
        Path folder = requireNonNullElse(target.getParent(), target);
        return LockedEdit.saveStep(Places.of(folder, home(), folder), studioHome(), step -> step.edit(target, change));
    }
}
