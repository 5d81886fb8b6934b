package dev.hookstudio.config.draft;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Words;
import java.io.File;
import java.nio.file.Path;

/**
 * Where the scripts of a layer belong, so that they travel with the file that calls them.
 *
 * @param inCommand the folder as a shell word that works from any working folder
 */
public record ScriptFolder(Path path, String inCommand) {
    public static ScriptFolder of(Source source, Places places) {
        if (source.plugin() != null) {
            return new ScriptFolder(source.plugin().root().resolve("hooks"), "\"${CLAUDE_PLUGIN_ROOT}\"/hooks");
        }
        if (source.layer() == Layer.MANAGED) {
            return absolute(places.managedDir().resolve("hooks"));
        }
        Path shared = places.project().resolve(".claude");
        if (source.layer() != Layer.USER && source.file().startsWith(shared)) {
            return new ScriptFolder(shared.resolve("hooks"), "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks");
        }
        Path own = places.configDir().resolve("hooks");
        return own.startsWith(places.home())
                ? new ScriptFolder(own, "\"$HOME\"/" + word(places.home().relativize(own)))
                : absolute(own);
    }

    /** A handler that calls a script of this folder. */
    public ObjectNode handler(String fileName) {
        return Json.object().put("type", "command").put("command", inCommand + "/" + fileName);
    }

    private static ScriptFolder absolute(Path folder) {
        return new ScriptFolder(folder, word(folder));
    }

    private static String word(Path path) {
        return Words.shellQuoted(path.toString().replace(File.separatorChar, '/'));
    }
}
