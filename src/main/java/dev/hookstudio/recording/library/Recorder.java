package dev.hookstudio.recording.library;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hookstudio.model.Catalogue;
import dev.hookstudio.model.EventSpec;
import dev.hookstudio.model.Handler;
import dev.hookstudio.text.Json;
import dev.hookstudio.text.Resources;
import java.util.List;

/** The handler that logs every event, and the files that it needs. */
public final class Recorder {
    /** Relative to the project. The script is stored with its logs, so that one .gitignore covers both. */
    public static final String FOLDER = ".claude/logs/hook-studio";

    public static final String SCRIPT = "record.sh";
    /** Ends in {@code || true} because a shell exits 2 if the script is missing, which would block the call. */
    private static final String COMMAND =
            "sh \"$CLAUDE_PROJECT_DIR/" + FOLDER + "/" + SCRIPT + "\" >/dev/null 2>&1 || true";

    private Recorder() {}

    /** Leaves out events where any handler, even a silent one, replaces Claude Code's own behaviour. */
    public static List<String> events() {
        return Catalogue.events().stream()
                .filter(spec -> !spec.has(EventSpec.Trait.REPLACES_BUILT_IN))
                .map(EventSpec::name)
                .toList();
    }

    public static JsonNode handler() {
        return Json.object().put("type", "command").put("command", COMMAND);
    }

    public static boolean is(Handler handler) {
        return handler.text("command").equals(COMMAND);
    }

    public static String script() {
        return Resources.text(Recorder.class, SCRIPT);
    }
}
