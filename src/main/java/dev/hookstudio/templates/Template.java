package dev.hookstudio.templates;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hookstudio.config.draft.Drafts;
import dev.hookstudio.config.draft.HookEdits;
import dev.hookstudio.model.Places;
import dev.hookstudio.model.Source;
import dev.hookstudio.text.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A ready-made hook: a command handler and the script that it calls.
 *
 * @param loads the files that the script needs beside it
 * @param fields the handler's fields besides its type and command
 * @param examples events and their expected results, in the format of saved cases
 */
public record Template(
        String id,
        String title,
        String description,
        String event,
        String matcher,
        String scriptName,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> loads,
        ObjectNode fields,
        List<JsonNode> examples) {
    public String script() {
        return Resources.text(Template.class, scriptName);
    }

    /** Adds the handler to a file, and the script where that file's layer keeps scripts. */
    public void addTo(Drafts.UndoStep step, Source target, Places places) {
        var folder = ScriptFolder.of(target, places);
        String script = script();
        for (String loaded : loads) {
            script = script.replace(loaded, put(step, folder.path(), loaded, Resources.text(Template.class, loaded)));
        }
        String name = put(step, folder.path(), scriptName, script);
        ObjectNode handler = folder.handler(name).setAll(fields);
        step.edit(target.file(), document -> HookEdits.add(document, event, matcher, handler));

        step.makeExecutable(folder.path().resolve(name));
    }

    /** Drafts a file and returns its name. An identical file is reused; if a different one has the name, a number is added. */
    private static String put(Drafts.UndoStep step, Path folder, String wanted, String text) {
        String free = IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> n == 1 ? wanted : wanted.replace(".", "-" + n + "."))
                .filter(name ->
                        step.text(folder.resolve(name)).map(text::equals).orElse(true))
                .findFirst()
                .orElseThrow();
        step.write(folder.resolve(free), text);
        return free;
    }
}
