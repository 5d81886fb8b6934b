package dev.hookstudio.protect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.GitIgnoreEdits;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.config.draft.ScriptFolder;
import dev.hookstudio.model.Handler;
import dev.hookstudio.model.Layer;
import dev.hookstudio.model.Places;
import dev.hookstudio.text.Document;
import dev.hookstudio.text.Pointer;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.List;

/** The script that enforces a list of protections, and its handler. */
public final class ProtectionScript {
    public static final String EVENT = "PreToolUse";
    public static final String MATCHER = "Bash|PowerShell|Read|Write|Edit|NotebookEdit|Grep";
    public static final String NAME = "protect.sh";

    /** All lie in {@link #FOLDER}, beside the lists. */
    public static final List<String> FILES = List.of(
            NAME,
            "main.jq",
            "list.jq",
            "calls.jq",
            "commands.jq",
            "arguments.jq",
            "paths.jq",
            "branches.jq",
            "programs.json");

    public static final String FOLDER = "protect";

    private ProtectionScript() {}

    public static boolean isRunBy(Handler handler) {
        return handler.target().contains(FOLDER + "/" + NAME);
    }

    /** Drafts whatever is missing for the list to be enforced. A file that is there stays, since it may have been edited. */
    public static void install(Drafts.UndoStep step, ProtectionFile list, Places places) {
        var folder = ScriptFolder.of(list.settings(), places);
        Path own = folder.path().resolve(FOLDER);
        for (String name : FILES) {
            if (step.text(own.resolve(name)).isEmpty()) {
                step.write(own.resolve(name), Resources.text(ProtectionScript.class, name));
            }
        }
        step.makeExecutable(own.resolve(NAME));

        String name = String.valueOf(list.path().getFileName());
        ObjectNode handler = folder.handler(FOLDER + "/" + NAME + " " + folder.inCommand() + "/" + name)
                .put("timeout", 10)
                .put("onFailure", "block");
        step.edit(
                list.settings().file(),
                document -> hasHandler(document, name) ? document : HookEdits.add(document, EVENT, MATCHER, handler));
        if (list.settings().layer() == Layer.LOCAL) {
            GitIgnoreEdits.add(step, folder.path(), name);
        }
    }

    private static boolean hasHandler(Document document, String list) {
        return document.valueAt(Pointer.of("hooks", EVENT)).findValues("command").stream()
                .map(JsonNode::asText)
                .anyMatch(command -> command.contains(NAME) && command.contains("/" + list));
    }
}
