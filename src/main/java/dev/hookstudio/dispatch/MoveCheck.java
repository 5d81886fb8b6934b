package dev.hookstudio.dispatch;

import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What would stop working if a handler were written in another file. */
public final class MoveCheck {
    private MoveCheck() {}

    /** Warns about a move, given the scripts that the handler calls. */
    public static List<String> warnings(Handler handler, List<Path> scripts, Source target, Places places) {
        List<String> warnings = new ArrayList<>();
        boolean everywhere = !target.file().startsWith(places.project()) || target.plugin() != null;
        boolean shared = target.layer() != Layer.LOCAL && !target.file().startsWith(places.configDir());
        if (handler.target().contains("CLAUDE_PLUGIN_")
                && !Objects.equals(target.plugin(), handler.source().plugin())) {
            warnings.add(
                    "It finds its script through its plugin's folder, which is not set in " + target.title() + ".");
        }
        for (Path script : scripts) {
            String name = String.valueOf(script.getFileName());
            if (script.startsWith(places.project())) {
                if (everywhere) {
                    warnings.add(name + " is in this project, but " + target.title()
                            + " applies to every project: elsewhere it will be missing.");
                }
            } else if (shared && script.startsWith(places.home())) {
                warnings.add(
                        name + " is in your home folder, which the others who get " + target.title() + " do not have.");
            }
        }
        if (target.layer().isFrontmatter()) {
            warnings.add("There it runs only while " + target.owner() + " is active.");
        }
        return warnings;
    }
}
